package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoginsIT {
  abstract static class WebfluxOnAnotherServer extends LoginContract {
    WebfluxOnAnotherServer(String factory) {
      super("webflux-servers", "webflux.ChosenServer", "", "-Dbase=", "-Dfactory=" + factory);
    }

    @Override
    boolean speaksH2c() {
      return false;
    }

    /** With or without Weir, Jetty and Undertow never answer an upload that has broken off. */
    @Override
    void breakOff(Wire upload) throws IOException {
      upload.close();
    }
  }

  @Nested
  class Tomcat extends LoginContract {
    Tomcat() {
      super("tomcat", "tomcat.TomcatDoors", "/app");
    }
  }

  @Nested
  class Jetty extends LoginContract {
    Jetty() {
      super("jetty", "jetty.JettyDoors", "/app");
    }
  }

  @Nested
  class Undertow extends LoginContract {
    Undertow() {
      super("undertow", "undertow.UndertowDoors", "/app");
    }

    @Test
    void aMalformedChunkIsNoFaultOfAHook() throws IOException {
      int checks = probe("checks");
      try (Wire wire = head("stream", JSON, CHUNKED)) {
        wire.send("2\r\n{}\r\nzz\r\n").breakOff();
      }
      assertThat(probe("checks")).isEqualTo(checks);
      assertThat(site.process.stderr()).doesNotContain("\" failed: ");
    }
  }

  @Nested
  class Jdk extends LoginContract {
    Jdk() {
      super("jdk", "jdk.JdkDoors", "");
    }

    @Override
    boolean speaksH2c() {
      return false;
    }

    @Override
    boolean decodesForms() {
      return false;
    }
  }

  @Nested
  class Vertx extends LoginContract {
    Vertx() {
      super("vertx", "vertx.VertxDoors", "");
    }
  }

  @Nested
  class Webflux extends LoginContract {
    Webflux() {
      super("webflux", "reactive.ReactiveDoors", "/app", "-Dserver.http2.enabled=true");
    }
  }

  @Nested
  @Tag("matrix")
  class SpringMvc extends LoginContract {
    SpringMvc() {
      super(
          "spring",
          "spring.SpringApp",
          "/app",
          "-Dserver.http2.enabled=true",
          "-Dspring.profiles.active=doors");
    }
  }

  @Nested
  @Tag("matrix")
  class Webflux7 extends LoginContract {
    Webflux7() {
      super("gateway", "reactive.ReactiveDoors", "/app", "-Dserver.http2.enabled=true");
    }
  }

  @Nested
  @Tag("matrix")
  class Micronaut extends LoginContract {
    Micronaut() {
      super("micronaut", "micronaut.MicronautApp", "/app", "-Dmicronaut.server.http-version=2.0");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnTomcat extends WebfluxOnAnotherServer {
    WebfluxOnTomcat() {
      super("tomcat.Tomcat");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnJetty extends WebfluxOnAnotherServer {
    WebfluxOnJetty() {
      super("jetty.Jetty");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnUndertow extends WebfluxOnAnotherServer {
    WebfluxOnUndertow() {
      super("undertow.Undertow");
    }

    @Override
    @Disabled("With or without Weir, this server never tells a client to continue.")
    @Test
    void aClientThatExpectsToContinueIsToldOnce() {}
  }

  @Nested
  @Tag("matrix")
  class Helidon extends LoginContract {
    Helidon() {
      super("helidon", "helidon.HelidonApp", "");
    }

    @Override
    boolean decodesForms() {
      return false;
    }
  }

  @Nested
  @Tag("matrix")
  class Jetty11 extends LoginContract {
    Jetty11() {
      super("jetty11", "jetty11.Jetty11Doors", "/app");
    }

    @Test
    void aBodyThatTheApplicationLeavesUnreadKeepsItsConnection() throws IOException {
      String body = json(newUser(), "guess");
      try (Wire wire = head("stream", JSON, length(body), "X-Turn-Away: unread")) {
        Wire.Head answer = wire.send(body).read();
        assertThat(answer.status()).isEqualTo(403);
        assertThat(answer.headers()).doesNotContainKey("Connection");
      }
    }

    @Override
    boolean speaksH2c() {
      return false;
    }
  }
}
