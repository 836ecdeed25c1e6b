package dev.weir.routes;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

class LoginsIT {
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
  class Jetty11 extends LoginContract {
    Jetty11() {
      super("jetty11", "jetty11.Jetty11Doors", "/app");
    }

    @Override
    boolean speaksH2c() {
      return false;
    }
  }
}
