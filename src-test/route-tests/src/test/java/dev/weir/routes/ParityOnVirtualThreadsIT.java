package dev.weir.routes;

import dev.weir.harness.Jvm;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/**
 * The servers on which virtual threads are a setting. Those change how requests wait, so the sizes
 * and costs of requests are left to {@link ParityIT}, which also runs Tomcat and Spring MVC on
 * them.
 */
@Tag("matrix")
class ParityOnVirtualThreadsIT {
  private static final String VIRTUAL = "-Dvirtual=true";

  @Nested
  class Jetty11 extends ParityUnderLoadContract {
    Jetty11() {
      super("jetty11", "jetty11.Jetty11Doors", "/app", VIRTUAL);
    }
  }

  @Nested
  class Jetty extends ParityUnderLoadContract {
    Jetty() {
      super("jetty", "jetty.JettyDoors", "/app", VIRTUAL);
    }
  }

  @Nested
  class Undertow extends ParityUnderLoadContract {
    Undertow() {
      super("undertow", "undertow.UndertowDoors", "/app", VIRTUAL);
    }
  }

  @Nested
  class Vertx extends ParityUnderLoadContract {
    Vertx() {
      super("vertx", "vertx.VertxDoors", "", VIRTUAL);
    }
  }

  @Nested
  class Jdk extends ParityUnderLoadContract {
    Jdk() {
      super("jdk", "jdk.JdkDoors", "", VIRTUAL);
    }

    /** This server reads in a monitor, so before Java 24 each upload holds a carrier. */
    @Override
    int stalledUploads() {
      return Jvm.testJavaVersion() < 24
          ? Runtime.getRuntime().availableProcessors() - 1
          : super.stalledUploads();
    }
  }

  @Nested
  class Micronaut extends ParityUnderLoadContract {
    Micronaut() {
      super(
          "micronaut",
          "micronaut.MicronautApp",
          "/app",
          VIRTUAL,
          "-Dmicronaut.server.thread-selection=BLOCKING");
    }
  }
}
