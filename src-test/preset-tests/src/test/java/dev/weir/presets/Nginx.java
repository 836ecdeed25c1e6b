package dev.weir.presets;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Http;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A real nginx in front of an application, with the usual forwarding headers.
 *
 * <p>Every test client connects from 127.0.0.1. So nginx learns a client's address as it does
 * behind a CDN, from a header that it does not pass on. Building {@code X-Forwarded-For} from that
 * address and from whatever the client sent is nginx's own work.
 */
public final class Nginx implements AutoCloseable {
  private static final String CONFIG =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        access_log off;
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        uwsgi_temp_path temp;
        scgi_temp_path temp;
        server {
          listen 127.0.0.1:%d;
          set_real_ip_from 127.0.0.1;
          real_ip_header Connecting-Address;
          location / {
            proxy_pass http://127.0.0.1:%d;
            proxy_set_header Connecting-Address "";
            %s
          }
        }
      }
      """;

  private static final String FORWARDING =
      """
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header X-Forwarded-Proto $scheme;
      """;

  private final int port = Ports.free();
  private final RunningProcess process;

  private Nginx(Path program, int upstreamPort, String headers) {
    Path config = Scratch.file("nginx.conf", CONFIG.formatted(port, upstreamPort, headers));
    String prefix = config.getParent().toString();
    process =
        RunningProcess.start(
            new ProcessBuilder(
                program.toString(), "-e", "stderr", "-p", prefix, "-c", config.toString()));
    process.await("nginx listens", () -> Optional.of(port).filter(Ports::isListening));
  }

  public static Nginx inFrontOf(int upstreamPort) {
    return start(upstreamPort, FORWARDING);
  }

  /** With {@code proxy_pass} alone, nginx tells the application nothing of its clients. */
  public static Nginx silentlyInFrontOf(int upstreamPort) {
    return start(upstreamPort, "");
  }

  /** Skips the calling test where nginx is not installed. */
  private static Nginx start(int upstreamPort, String headers) {
    Optional<Path> program =
        Stream.concat(
                Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
            .map(directory -> Path.of(directory, "nginx"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(program.isPresent(), "nginx is not installed");
    return new Nginx(program.get(), upstreamPort, headers);
  }

  /** A client that nginx sees at this address. */
  public Http clientAt(String address) {
    return Http.at(port).header("Connecting-Address", address);
  }

  @Override
  public void close() {
    process.close();
  }
}
