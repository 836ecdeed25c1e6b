package dev.weir.routes;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ParityIT {
  private static final String VIRTUAL = "-Dvirtual=true";
  private static final String BLOCKS =
      "Weir reads a login's body on a thread, even for a servlet that would use none.";

  @Nested
  @Tag("matrix")
  class Tomcat extends ParityContract {
    Tomcat() {
      super("tomcat", "tomcat.TomcatDoors", "/app");
    }

    @Override
    @Disabled(BLOCKS)
    @Test
    void stalledUploadsHoldUpNobody() {}
  }

  @Nested
  @Tag("matrix")
  class TomcatVirtual extends ParityContract {
    TomcatVirtual() {
      super("tomcat", "tomcat.TomcatDoors", "/app", VIRTUAL);
    }
  }

  @Nested
  @Tag("matrix")
  class Jetty extends ParityContract {
    Jetty() {
      super("jetty", "jetty.JettyDoors", "/app");
    }
  }

  @Nested
  @Tag("matrix")
  class Jetty11 extends ParityContract {
    Jetty11() {
      super("jetty11", "jetty11.Jetty11Doors", "/app");
    }
  }

  @Nested
  @Tag("matrix")
  class Undertow extends ParityContract {
    Undertow() {
      super("undertow", "undertow.UndertowDoors", "/app");
    }
  }

  @Nested
  @Tag("matrix")
  class Jdk extends ParityContract {
    Jdk() {
      super("jdk", "jdk.JdkDoors", "");
    }
  }

  @Nested
  class Vertx extends ParityContract {
    Vertx() {
      super("vertx", "vertx.VertxDoors", "");
    }
  }

  @Nested
  @Tag("matrix")
  class SpringMvc extends ParityContract {
    SpringMvc() {
      super("spring", "spring.SpringApp", "/app", "-Dspring.profiles.active=doors");
    }

    /** Spring MVC reads each body on one of Tomcat's 200 threads. */
    @Override
    int stalledUploads() {
      return 150;
    }
  }

  @Nested
  @Tag("matrix")
  class SpringMvcVirtual extends ParityContract {
    SpringMvcVirtual() {
      super(
          "spring",
          "spring.SpringApp",
          "/app",
          "-Dspring.profiles.active=doors",
          "-Dspring.threads.virtual.enabled=true");
    }
  }

  @Nested
  @Tag("matrix")
  class Webflux extends ParityContract {
    Webflux() {
      super("webflux", "reactive.ReactiveDoors", "/app");
    }
  }

  @Nested
  @Tag("matrix")
  class Webflux7 extends ParityContract {
    Webflux7() {
      super("gateway", "reactive.ReactiveDoors", "/app");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnTomcat extends ParityContract {
    WebfluxOnTomcat() {
      super("webflux-servers", "webflux.ChosenServer", "", "-Dbase=", "-Dfactory=tomcat.Tomcat");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnUndertow extends ParityContract {
    WebfluxOnUndertow() {
      super(
          "webflux-servers", "webflux.ChosenServer", "", "-Dbase=", "-Dfactory=undertow.Undertow");
    }
  }

  @Nested
  @Tag("matrix")
  class Micronaut extends ParityContract {
    Micronaut() {
      super("micronaut", "micronaut.MicronautApp", "/app");
    }
  }
}
