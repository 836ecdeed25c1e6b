package dev.weir.bench.server;

import dev.weir.bench.contender.Rules;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running application, with or without Weir. Client addresses are header text, never dialled. */
public final class Server implements AutoCloseable {
  private static final Pattern READY =
      Pattern.compile("(?:ready on 127.0.0.1:|listening on )(\\d+)\\D");

  private final Application application;
  private final @Nullable Path config;
  private final RunningProcess process;
  private final int port;
  private final double startMillis;
  private int clientsUsed;

  private Server(Application application, @Nullable Path config) {
    this.application = application;
    this.config = config;
    Jvm jvm = config == null ? application.jvm() : application.jvm().agentConfig(config);
    long began = System.nanoTime();
    process = jvm.start();
    port = Integer.parseInt(process.awaitOutput(READY).group(1));
    startMillis = (System.nanoTime() - began) / 1e6;
  }

  public static Server start(Application application, boolean withWeir) {
    return new Server(application, withWeir ? application.weirConfig() : null);
  }

  public Application application() {
    return application;
  }

  public int port() {
    return port;
  }

  public double startMillis() {
    return startMillis;
  }

  public Path weirConfig() {
    return Objects.requireNonNull(config, "This server runs without Weir");
  }

  /**
   * Has a new client guess until Weir would lock it out, and fails unless the server refuses it
   * exactly when it has Weir.
   *
   * @return the client's address
   */
  public String exhaustNewClient() {
    String client = "203.0.113." + ++clientsUsed;
    require(200, status(client, true));
    for (int i = 0; i < Rules.MAX_ATTEMPTS; i++) {
      require(401, status(client, false));
    }
    require(config == null ? 401 : 429, status(client, false));
    return client;
  }

  public int status(String client, boolean rightCredential) {
    return Http.at(port)
        .forwardedFor(client)
        .header("Authorization", application.credential(rightCredential))
        .send(application.method, application.path, application.body)
        .status();
  }

  private void require(int expected, int status) {
    if (status != expected) {
      throw new IllegalStateException("Got " + status + ", not " + expected + ", from " + process);
    }
  }

  @Override
  public void close() {
    process.kill();
    process.close();
  }
}
