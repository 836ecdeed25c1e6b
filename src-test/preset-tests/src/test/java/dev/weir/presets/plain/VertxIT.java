package dev.weir.presets.plain;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.BearerContract;
import dev.weir.presets.Crowd;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.Fresh;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication.Store;
import dev.weir.presets.TwoStoresContract;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class VertxIT {
  @Nested
  class Vertx5 extends Contract {
    Vertx5() {
      super("vertx");
    }
  }

  @Nested
  class Vertx4 extends Contract {
    Vertx4() {
      super("vertx4");
    }
  }

  abstract static class Contract extends PresetContract
      implements FormContract, BearerContract, TwoStoresContract {
    private final String host;

    Contract(String host) {
      this.host = host;
    }

    @Override
    protected String preset() {
      return "vertx";
    }

    @Override
    protected Jvm application() {
      return PlainHosts.jvm(host);
    }

    /** After the handlers alone come chains: one of {@code any}, and one of {@code all}. */
    @Override
    protected List<Route> routes() {
      return List.of(BASIC, form(), Route.basic("/either/page"), Route.basic("/both/page"));
    }

    @Override
    public FormRoute form() {
      return new FormRoute("/form/page", "/form/login", "username", "password");
    }

    @Test
    void chainOfKeysCountsOnlyTokensThatFitNoneAndEachOnce() {
      Http client = app().newClient();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        Route.assertPrivate(client.bearer(VALID).get("/either/page"));
        assertThat(client.bearer(BearerContract.forged()).get("/either/page").status())
            .isEqualTo(401);
      }
      Route.assertRefused(client.bearer(VALID).get("/either/page"));
    }

    @Test
    void usersOfAChainsSecondStoreAllPassAndAGuessCountsOnce() {
      Route second = Route.basic("/second/page");
      Http client = app().newOffice();
      app().store(Store.SLOW);
      Crowd logins =
          Crowd.at(
              "/second/page",
              3 * MAX_ATTEMPTS,
              () -> {
                String user = Fresh.user();
                return client.basic(user, Route.passwordOf(user));
              });
      assertThat(logins.statuses()).containsOnly(200);

      second.guess(client, Fresh.user(), MAX_ATTEMPTS);
      second.assertLocked(client);
    }

    /** The page would tell the guesser who has been signed in. */
    @Test
    void guessCountsThoughALaterHandlerLetsTheRequestIn() {
      Http client = app().newClient();
      String victim = Fresh.user();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        Route.assertPrivate(client.basic(victim, Fresh.guess()).get("/keyed/page"));
      }
      BASIC.assertLocked(client, victim);
    }
  }
}
