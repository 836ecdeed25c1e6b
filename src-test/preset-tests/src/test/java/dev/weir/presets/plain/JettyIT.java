package dev.weir.presets.plain;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.Fresh;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class JettyIT {
  @Nested
  class Jetty12 extends Contract {
    Jetty12() {
      super("jetty");
    }

    /** With all presets, a login must still count once. */
    @Override
    protected String presets() {
      return "'auto'";
    }

    @Override
    protected List<Route> routes() {
      return List.of(
          BASIC,
          form(),
          Route.basic("/custom/page"),
          Route.programmatic("/api-login"),
          Route.basic("/ee8-basic/page"),
          FormRoute.ofContainer("/ee8-form"),
          Route.programmatic("/ee8-basic/api-login"));
    }

    @Test
    void publicEe8PageThatAsksForTheUserCountsOnceAndStaysOpen() {
      assertCountsOnceAndStaysOpen("/ee8-basic/greeting");
    }
  }

  /** Jetty 10 and 11 have the same API. */
  @Nested
  class Jetty9 extends Contract {
    Jetty9() {
      super("jetty9");
    }
  }

  abstract static class Contract extends PresetContract implements FormContract {
    private final String host;

    Contract(String host) {
      this.host = host;
    }

    /** A refusal goes to the container's error page. */
    @Override
    public String refusalText() {
      return "429 Too Many Requests";
    }

    @Override
    protected String preset() {
      return "jetty";
    }

    @Override
    protected Jvm application() {
      return PlainHosts.jvm(host);
    }

    @Override
    protected List<Route> routes() {
      return List.of(BASIC, form(), Route.programmatic("/api-login"));
    }

    @Override
    public FormRoute form() {
      return FormRoute.ofContainer("/form");
    }

    @Test
    void publicPageThatAsksForTheUserCountsOnceAndStaysOpen() {
      assertCountsOnceAndStaysOpen("/basic/greeting");
    }

    void assertCountsOnceAndStaysOpen(String page) {
      Http client = app().newClient();
      String victim = Fresh.user();
      String anonymous = client.get(page).body();
      for (int i = 1; i < MAX_ATTEMPTS; i++) {
        assertThat(client.basic(victim, Fresh.guess()).get(page).body()).isEqualTo(anonymous);
      }
      BASIC.guess(client, victim, 1);
      BASIC.assertLocked(client);

      Http.Reply locked = client.basic(victim, Route.passwordOf(victim)).get(page);
      assertThat(locked.status()).isEqualTo(200);
      assertThat(locked.body()).isEqualTo(anonymous);
    }
  }
}
