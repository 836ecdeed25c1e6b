package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RoutesIT {
  abstract static class VertxContract extends RouteContract {
    VertxContract(String module) {
      super(module, "");
    }

    @Test
    void anOpenWebSocketHoldsNoPlace() {
      assertThatAnOpenWebSocketHoldsNoPlace();
    }

    @Test
    void placesAreKeptOverHttp2() throws IOException, InterruptedException {
      assertKeepsPlacesOverHttp2();
    }
  }

  @Nested
  class Tomcat extends ServletContract {
    Tomcat() {
      super("tomcat");
    }

    @Test
    void spellingsOfADirectorysUserShareABudget() {
      assertThat(
              Stream.of("dirk", "DIRK")
                  .map(
                      name ->
                          get(site().newClient().basic(name, "right"), "/user/x")
                              .header("X-RateLimit-Remaining")))
          .containsExactly("2", "1");
    }

    @Test
    void placesAreKeptOverHttp2() throws IOException, InterruptedException {
      assertKeepsPlacesOverHttp2();
    }
  }

  @Nested
  class Jetty extends ServletContract {
    Jetty() {
      super("jetty");
    }
  }

  @Nested
  class Undertow extends ServletContract {
    Undertow() {
      super("undertow");
    }

    @Test
    void behindAjpTheClientIsTheOneThatAjpNames() throws IOException {
      int port =
          Integer.parseInt(
              site().process.awaitOutput(Pattern.compile("AJP on (\\d+)\\R")).group(1));
      List<Integer> statuses = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        statuses.add(Ajp.get(port, "/app/few/x", "198.51.100.1", "192.0.2." + i));
      }

      assertThat(statuses).containsExactly(200, 200, 200, 429);
      assertThat(Ajp.get(port, "/app/few/x", "198.51.100.2", "192.0.2.3")).isEqualTo(200);
    }
  }

  @Nested
  class SpringMvc extends ServletContract {
    SpringMvc() {
      super("spring");
    }

    /** The host asks a directory about names that begin with "dir", in any spelling. */
    @Test
    void spellingsOfANameShareABudgetOnlyWhereTheyAreOneUser() {
      assertThat(
              Stream.of("dirk", "DIRK", "Dirk ", "erin", "Erin")
                  .map(
                      name ->
                          get(site().newClient().basic(name, "right"), "/user/x")
                              .header("X-RateLimit-Remaining")))
          .containsExactly("2", "1", "0", "2", "2");
    }
  }

  @Nested
  class Webflux extends RouteContract {
    Webflux() {
      super("webflux", "/app");
    }

    @Test
    void anOpenWebSocketHoldsNoPlace() {
      assertThatAnOpenWebSocketHoldsNoPlace();
    }
  }

  @Nested
  class Gateway extends RouteContract {
    Gateway() {
      super("gateway", "/app");
    }

    @Override
    boolean overridesMethods() {
      return false;
    }

    @Test
    void aForwardedPrefixCountsSinceTheGatewayRoutesOnIt() {
      Http client = site().newClient();
      Reply prefixed = get(client.header("X-Forwarded-Prefix", "/app/many"), "/open/x");

      assertThat(prefixed.body()).isEqualTo("many");
      assertThat(prefixed.header("X-RateLimit-Remaining")).isEqualTo("49");
      assertThat(get(client, "/open/x").header("X-RateLimit-Remaining")).isNull();
    }

    @Override
    @Disabled("The handler that blocks is another server's, and the gateway's own work has ended.")
    @Test
    void hangingUpFreesAPlaceOnlyWhenItsBlockingHandlerHasEnded() {}
  }

  @Nested
  class Vertx extends VertxContract {
    Vertx() {
      super("vertx");
    }
  }

  @Nested
  class Jdk extends RouteContract {
    Jdk() {
      super("jdk", "");
    }

    @Override
    boolean overridesMethods() {
      return false;
    }

    @Test
    void aContextsRouteCoversEveryPathThatItsHandlerIsGiven() {
      Http client = site().newClient();
      // The newest JDKs give a handler only the paths that go on with a slash.
      int unslashed = Jvm.testJavaVersion() > 25 ? 404 : 429;
      assertThat(Stream.of("/reset", "/reset/x", "/resets").map(path -> get(client, path).status()))
          .containsExactly(200, 429, unslashed);
    }

    @Test
    void aPlaceIsFreedWithoutAStreamToClose() {
      Http client = site().newClient();
      for (int i = 0; i < 3; i++) {
        assertThat(get(client, "/slots/x?empty").status()).isEqualTo(204);
        assertThat(client.send("HEAD", "/slots/x", "").status()).isEqualTo(200);
        assertThatThrownBy(() -> client.post("/slots/x?close", ""))
            .isInstanceOf(UncheckedIOException.class);
      }
    }

    /** An exception leaves no response to take a cost from. */
    @Test
    @Override
    void anErrorMayCostNothing() {
      Http client = site().newClient();
      assertThatThrownBy(() -> client.post("/open/work?fail", ""))
          .isInstanceOf(UncheckedIOException.class);

      assertThat(client.get("/open/work").header(REMAINING)).isEqualTo("8");
    }

    /** There is no such page, but the request counts. A POST, since clients repeat a GET. */
    @Test
    @Override
    void anExceptionsPageHasTheHeaders() {
      Http client = site().newClient();
      assertThatThrownBy(() -> client.post("/many/x?fail", ""))
          .isInstanceOf(UncheckedIOException.class);
      assertThat(get(client, "/many/x").header("X-RateLimit-Remaining")).isEqualTo("48");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnTomcat extends RouteContract {
    WebfluxOnTomcat() {
      super("webflux-servers", "", "-Dbase=", "-Dfactory=tomcat.Tomcat", "-Dstrategy=framework");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnTomcatWithItsValve extends RouteContract {
    WebfluxOnTomcatWithItsValve() {
      super("webflux-servers", "", "-Dbase=", "-Dfactory=tomcat.Tomcat", "-Dstrategy=native");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnJetty extends RouteContract {
    WebfluxOnJetty() {
      super("webflux-servers", "", "-Dbase=", "-Dfactory=jetty.Jetty", "-Dstrategy=native");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnUndertow extends RouteContract {
    WebfluxOnUndertow() {
      super("webflux-servers", "", "-Dbase=", "-Dfactory=undertow.Undertow", "-Dstrategy=native");
    }
  }

  @Nested
  @Tag("matrix")
  class Helidon extends RouteContract {
    Helidon() {
      super("helidon", "");
    }

    @Override
    boolean overridesMethods() {
      return false;
    }
  }

  @Nested
  @Tag("matrix")
  class Jetty11 extends ServletContract {
    Jetty11() {
      super("jetty11");
    }
  }

  @Nested
  @Tag("matrix")
  class Micronaut extends RouteContract {
    Micronaut() {
      super("micronaut", "/app");
    }

    @Override
    boolean overridesMethods() {
      return false;
    }

    @Test
    void aWebSocketsHandshakeCounts() {
      String address = site().newAddress();
      HttpClient.newHttpClient()
          .newWebSocketBuilder()
          .header("X-Forwarded-For", address)
          .buildAsync(
              URI.create("ws://127.0.0.1:" + site().port + "/many/socket"),
              new WebSocket.Listener() {})
          .join()
          .abort();

      assertThat(
              get(site().local().forwardedFor(address), "/many/x").header("X-RateLimit-Remaining"))
          .isEqualTo("48");
    }
  }
}
