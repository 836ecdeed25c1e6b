package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.BearerContract;
import dev.weir.presets.Fresh;
import dev.weir.presets.ProxyContract;
import dev.weir.presets.Route;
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

    /** Tomcat's preset is woven too, and a login must still count once. */
    @Override
    protected String presets() {
      return "'auto'";
    }
  }

  @Nested
  @Tag("long")
  class Jetty extends ServletContract {
    Jetty() {
      super(Boot.SERVLET_JETTY, "none");
    }
  }

  @Nested
  @Tag("long")
  class Boot2 extends ProxyContract implements BearerContract {
    @Override
    protected String preset() {
      return Boot.SERVLET_BOOT2.preset();
    }

    @Override
    protected Jvm application() {
      return Boot.SERVLET_BOOT2.forwarding("none");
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
      CONTROLLER.guess(client, Fresh.user(), MAX_ATTEMPTS);

      Route.assertRefused(CONTROLLER.attempt(client, Fresh.user(), Fresh.guess()));
    }

    @Test
    void triesThatDifferOnlyInASecondFactorAreNoRepeats() {
      Http client = app().newClient();
      String login = "user=" + Fresh.user() + "&password=same&code=";
      for (int code = 0; code < MAX_ATTEMPTS; code++) {
        assertThat(client.postForm("/api/login-with-code", login + code).status()).isEqualTo(401);
      }
      CONTROLLER.assertLocked(client);
    }

    @Test
    void aLoginThatBypassesTheManagerIsNamed() {
      assertThat(app().newClient().postForm("/api/by-hand", "password=guess").status())
          .isEqualTo(401);

      app().process().awaitOutput("passwords are checked at POST /api/by-hand outside any gate");
    }

    @Test
    void tokensCountWhereTheIssuerPicksTheManager() {
      Http client = app().newClient();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(client.bearer(BearerContract.forged()).get("/issuers/page").status())
            .isEqualTo(401);
      }
      Route.assertRefused(client.bearer(BearerContract.forged()).get("/issuers/page"));
    }
  }
}
