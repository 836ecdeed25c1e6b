package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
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
import org.junit.jupiter.api.Test;

/** The shared contract, and what both Spring presets promise beyond it. */
abstract class SpringContract extends PresetContract
    implements FormContract, BearerContract, TwoStoresContract {
  private final Boot boot;
  private final String strategy;

  SpringContract(Boot boot, String strategy) {
    this.boot = boot;
    this.strategy = strategy;
  }

  @Override
  protected String preset() {
    return boot.preset();
  }

  @Override
  protected Jvm application() {
    return boot.forwarding(strategy);
  }

  /** The form has a failure handler of the application's own. */
  @Override
  public FormRoute form() {
    return new FormRoute("/form/page", "/form/login", "username", "password");
  }

  @Override
  protected List<Route> routes() {
    return List.of(BASIC, form());
  }

  @Test
  void refusalCarriesTheDocumentedError() {
    Http client = app().newClient();
    BASIC.guess(client, Fresh.user(), MAX_ATTEMPTS);

    Reply refusal = BASIC.attempt(client, Fresh.user(), Fresh.guess());
    assertThat(refusal.header("Content-Type")).startsWith("application/json");
    assertThat(refusal.body()).contains("\"AUTH_RATE_LIMITED\"", "\"retryAfterMs\"");
  }

  @Test
  void unknownUserIsAGuessAndADisabledOneIsNot() {
    Http client = app().newOffice();
    BASIC.guess(client, Fresh.user(), MAX_ATTEMPTS - 1);
    assertThat(BASIC.attempt(client, "carol", Route.passwordOf("carol")).status()).isEqualTo(401);

    BASIC.guess(client, "nobody", 1);
    BASIC.assertLocked(client);
  }

  @Test
  void unknownOpaqueTokensLockAndAnOutageDoesNot() {
    Http client = app().newClient();
    Http alice = client.bearer("alice-token");
    app().store(Store.DOWN);
    assertThat(alice.get("/opaque/page").status()).isIn(401, 500);
    app().store(Store.UP);

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      Route.assertPrivate(alice.get("/opaque/page"));
      assertThat(client.bearer(Fresh.guess()).get("/opaque/page").status()).isEqualTo(401);
    }
    Route.assertRefused(alice.get("/opaque/page"));
  }

  @Test
  void opaqueTokensFromOneAddressAreAllCheckedAtOnce() {
    Http client = app().newClient();
    app().store(Store.HELD);
    int checks = app().passwordChecks();

    Crowd crowd =
        Crowd.at(
            "/opaque/page", BearerContract.CROWD, () -> client.bearer(Fresh.user() + "-token"));
    app().awaitPasswordChecks(checks + BearerContract.CROWD);
    app().store(Store.UP);
    assertThat(crowd.statuses()).containsOnly(200);
  }

  @Test
  void slowResponsesToABearerTokenHoldNoPermit() {
    Http alice = app().newClient().bearer(VALID);
    assertThat(Crowd.at("/bearer/slow", 50, () -> alice).statuses()).containsOnly(200);
  }

  @Test
  void wrongOneTimeTokensLockAndARightOneClearsNone() {
    Http client = app().newClient();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(redeem(client, oneTimeToken()).header("Location"))
          .isNotNull()
          .doesNotContain("error");
      assertThat(redeem(client, Fresh.guess()).header("Location")).endsWith("error");
    }
    Route.assertRefused(redeem(client, oneTimeToken()));
  }

  private String oneTimeToken() {
    return String.valueOf(
        app().local().postForm("/ott/generate", "username=alice").header("Token"));
  }

  static Reply redeem(Http client, String token) {
    return client.postForm("/ott/login", "token=" + token);
  }
}
