package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.routes.MeteredHost.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ParityIT {
  private static final String VIRTUAL = "-Dvirtual=true";

  /**
   * Tomcat and Jetty 9 to 11 have 200 workers. Weir waits for a login's body on one of them, even
   * if the servlet would not, since only a second dispatch could free it.
   */
  private static final int FEWER_THAN_THE_WORKERS = 150;

  /** Spring itself needs about 46 MB to bind four of its largest forms at once, and Weir some 8. */
  private static final int SPRING_HEAP = 80 << 20;

  @Nested
  @Tag("matrix")
  class Tomcat extends ParityContract {
    Tomcat() {
      super("tomcat", "tomcat.TomcatDoors", "/app");
    }

    @Override
    int stalledUploads() {
      return FEWER_THAN_THE_WORKERS;
    }

    /** Tomcat discards an unread body on the worker, so Weir gives an attacker nothing new. */
    @Test
    void moreStalledUploadsStopItWithoutWeirToo() throws IOException {
      int workers = 200;
      String upload = traffic.strayUpload(2);
      List<Wire> stalled =
          open(without, times(workers, () -> upload.substring(0, upload.length() - 1)));
      for (Wire wire : stalled) {
        assertThat(wire.read().status()).isEqualTo(404);
      }

      String page = traffic.page("checks");
      CompletableFuture<Answer> bystander = CompletableFuture.supplyAsync(() -> without.send(page));
      try {
        assertThat(bystander)
            .failsWithin(Duration.ofSeconds(1))
            .withThrowableOfType(TimeoutException.class);
      } finally {
        for (Wire wire : stalled) {
          wire.send("x").close();
        }
      }
      assertThat(bystander.join().status()).isEqualTo(200);
    }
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

    @Override
    int stalledUploads() {
      return FEWER_THAN_THE_WORKERS;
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

    @Override
    int heapBytes() {
      return SPRING_HEAP;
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

    @Override
    int heapBytes() {
      return SPRING_HEAP;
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

  /**
   * The application is stateless, since looking up a session moves a request to another thread.
   * Even without Weir, WebFlux on these servers then loses a few of the bodies that come in pieces.
   */
  abstract static class ChosenServerContract extends ParityContract {
    ChosenServerContract(String... options) {
      super(
          "webflux-servers",
          "webflux.ChosenServer",
          "",
          Stream.concat(Stream.of("-Dbase=", "-Dstateless=true"), Stream.of(options))
              .toArray(String[]::new));
    }

    @Override
    int heapBytes() {
      return SPRING_HEAP;
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnTomcat extends ChosenServerContract {
    WebfluxOnTomcat() {
      super("-Dfactory=tomcat.Tomcat");
    }
  }

  @Nested
  @Tag("matrix")
  class WebfluxOnJetty extends ChosenServerContract {
    WebfluxOnJetty() {
      super("-Dfactory=jetty.Jetty");
    }
  }

  /** Even without Weir, its graceful shutdown can come to answer every request with 503. */
  @Nested
  @Tag("matrix")
  class WebfluxOnUndertow extends ChosenServerContract {
    WebfluxOnUndertow() {
      super("-Dfactory=undertow.Undertow", "-DonIoThread=true", "-Dserver.shutdown=immediate");
    }
  }

  @Nested
  @Tag("matrix")
  class Micronaut extends ParityContract {
    Micronaut() {
      super("micronaut", "micronaut.MicronautApp", "/app");
    }
  }

  /** It has only virtual threads. */
  @Nested
  @Tag("matrix")
  class Helidon extends ParityContract {
    Helidon() {
      super("helidon", "helidon.HelidonApp", "", VIRTUAL);
    }
  }

  /** Each door picks its kind of thread, so one run meets them all. */
  @Nested
  @Tag("matrix")
  class Quarkus extends ParityContract {
    Quarkus() {
      super(Launchers::quarkus, "", true);
    }
  }

  @Nested
  @Tag("matrix")
  class WildFly extends ParityContract {
    WildFly() {
      super(Launchers::wildFly, "/app", false);
    }

    /** The server itself fills the usual heap. */
    @Override
    int heapBytes() {
      return 128 << 20;
    }
  }
}
