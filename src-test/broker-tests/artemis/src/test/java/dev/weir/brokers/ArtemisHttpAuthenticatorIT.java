package dev.weir.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.weir.harness.Http;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.activemq.artemis.spi.core.security.jaas.HttpServerAuthenticator;
import org.junit.jupiter.api.Test;

/** Artemis's authenticator for the JDK's HTTP server, which Jolokia's JVM agent runs. */
class ArtemisHttpAuthenticatorIT {
  /** The authenticator finds the colon by a binary search, so it must be in the middle. */
  private static final String RIGHT = "jolokia:secret1";

  private static final String LOGIN =
      """
      http_server_authenticator {
        org.apache.activemq.artemis.spi.core.security.jaas.PropertiesLoginModule required
          org.apache.activemq.jaas.properties.user=users org.apache.activemq.jaas.properties.role=roles;
      };
      """;

  private final int port = Ports.free();

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(Relay.HOST, Integer.parseInt(args[0])), 0);
    server
        .createContext("/", exchange -> exchange.sendResponseHeaders(204, -1))
        .setAuthenticator(new HttpServerAuthenticator());
    server.start();
    System.out.println("ready");
  }

  @Test
  void guessesCountOnceHoweverTheHeaderIsSpaced() throws IOException {
    Path login = Scratch.file("login.config", LOGIN);
    Files.writeString(login.resolveSibling("users"), RIGHT);
    Files.writeString(login.resolveSibling("roles"), "");
    try (RunningProcess server =
        Fork.of(getClass().getName())
            .agentConfig(Fork.CONFIG.replace("'auto'", "['artemis', 'jdk-httpserver']"))
            .options("-Djava.security.auth.login.config=" + login)
            .args(Integer.toString(port))
            .start()) {
      server.awaitOutput("ready");
      for (int i = 0; i < LoginContract.MAX_ATTEMPTS; i++) {
        assertThat(get("127.1.0.1", "Basic  %s more", "jolokia:guessn" + i).status())
            .isEqualTo(401);
      }

      Http.Reply refusal = get("127.1.0.1", "Basic %s", RIGHT);
      assertThat(refusal.status()).isEqualTo(429);
      assertThat(refusal.header("Retry-After")).matches("\\d+");
      assertThat(get("127.2.0.1", "Basic  %s more", RIGHT).status()).isEqualTo(204);
    }
  }

  private Http.Reply get(String from, String header, String credential) throws IOException {
    String encoded = Base64.getEncoder().encodeToString(credential.getBytes(UTF_8));
    try (Relay relay = new Relay(from, port)) {
      return Http.at(relay.port()).header("Authorization", header.formatted(encoded)).get("/");
    }
  }
}
