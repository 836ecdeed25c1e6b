package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.presets.Route;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The servlet preset. {@link ForwardingStrategyIT} has the other forwarding strategies. */
class SpringSecurityIT {
  @Nested
  class Boot3 extends ServletContract {
    Boot3() {
      super(Boot.SERVLET_BOOT3, "native");
    }
  }

  @Nested
  class Boot4 extends ServletContract {
    Boot4() {
      super(Boot.SERVLET_BOOT4, "none");
    }
  }

  @Nested
  @Tag("long")
  class Jetty extends ServletContract {
    Jetty() {
      super(Boot.SERVLET_JETTY, "none");
    }
  }

  abstract static class ServletContract extends SpringContract {
    private static final Route CONTROLLER = Route.programmatic("/api/login");

    ServletContract(Boot boot, String strategy) {
      super(boot, strategy);
    }

    @Override
    protected List<Route> routes() {
      return List.of(BASIC, form(), CONTROLLER);
    }

    @Test
    void catchAllExceptionHandlerDoesNotHideTheRefusal() {
      Http client = app().newClient();
      CONTROLLER.guess(client, "alice", MAX_ATTEMPTS);

      Route.assertRefused(CONTROLLER.attempt(client, "alice", "guess"));
    }

    @Test
    void tokensCountWhereTheIssuerPicksTheManager() {
      Http guesser = app().newClient().bearer(FORGED);
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(guesser.get("/issuers/page").status()).isEqualTo(401);
      }
      Route.assertRefused(guesser.get("/issuers/page"));
    }

    @Test
    void disconnectingEarnsNoFreeGuess() throws IOException {
      assertDisconnectingEarnsNoFreeGuess();
    }
  }
}
