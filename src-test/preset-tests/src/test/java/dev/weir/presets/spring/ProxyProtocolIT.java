package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.presets.Fresh;
import dev.weir.presets.StockApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** WebFlux behind a balancer that names the client in a PROXY protocol line. */
@Tag("long")
class ProxyProtocolIT {
  @Test
  void theClientIsTheCallerAndTheBalancerIsNot() throws IOException {
    Jvm gateway =
        Boot.GATEWAY_BOOT4
            .forwarding("none")
            .args("--proxy-protocol=true")
            .agentConfig("{ presets: ['spring-webflux'] }");
    try (StockApplication app = StockApplication.start(gateway)) {
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(logIn(app, "203.0.113.7", "alice", Fresh.guess())).contains(" 401 ");
      }
      assertThat(logIn(app, "203.0.113.7", "bob", "bob-password")).contains(" 429 ");
      assertThat(logIn(app, "198.51.100.7", "bob", "bob-password")).contains(" 200 ");
    }
  }

  private static String logIn(StockApplication app, String client, String user, String password)
      throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), app.port())) {
      String line = "PROXY TCP4 " + client + " 127.0.0.1 40000 " + app.port() + "\r\n";
      socket.getOutputStream().write(line.getBytes(UTF_8));
      socket.getOutputStream().write(StockApplication.login("Connection: close", user, password));
      return new String(socket.getInputStream().readNBytes("HTTP/1.1 200 ".length()), UTF_8);
    }
  }
}
