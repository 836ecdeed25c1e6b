package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.TestSources;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PresetStatusIT {
  private static final Path SERVER =
      TestSources.of(
              """
              import com.sun.net.httpserver.*;
              import java.net.*;
              public class Main {
                public static void main(String[] args) throws Exception {
                  var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
                  server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1))
                      .setAuthenticator(new BasicAuthenticator("app") {
                        public boolean checkCredentials(String user, String password) { return true; }
                      });
                  server.start();
                  System.out.println("port " + server.getAddress().getPort());
                }
              }
              """)
          .compile();

  @Test
  void statusSaysWhetherAPresetHasSeenALogin() {
    Operator operator = new Operator();
    Jvm withoutFile = operator.own(Jvm.mainClass("Main", SERVER)).agentWithoutArgument();
    try (RunningProcess server = withoutFile.start()) {
      int port = Integer.parseInt(server.awaitOutput(Pattern.compile("port (\\d+)\n")).group(1));
      assertThat(operator.run("status").out())
          .contains("Config   no file", "jdk-httpserver: woven, but has seen no login yet");

      assertThat(Http.at(port).basic("alice", "right").get("/").status()).isEqualTo(204);
      assertThat(operator.run("status").out()).contains("jdk-httpserver: has seen passwords");
      assertThat(operator.status().get("presets"))
          .hasToString(
              "[{\"name\":\"jdk-httpserver\",\"woven\":true,\"hasSeenLogin\":true,\"seen\":[\"passwords\"],\"routes\":[]}]");
    }
  }
}
