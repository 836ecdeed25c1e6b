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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VertxIT extends PresetContract implements FormContract, BearerContract, TwoStoresContract {
  @Override
  protected String preset() {
    return "vertx";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("vertx");
  }

  private static String password(String user, String kind) {
    return kind.equals("right") ? Route.passwordOf(user) : Fresh.guess();
  }

  /** A request's first failure makes its address suspect, so its second counts among those. */
  private boolean isLocked(String user) {
    Http suspect = app().newOffice();
    BASIC.guess(suspect, Fresh.user(), 1);
    return Stream.of(app().newOffice(), suspect)
        .anyMatch(client -> BASIC.attempt(client, user, Route.passwordOf(user)).status() == 429);
  }

  /** After the handlers alone come chains: one of {@code any}, and one of {@code all}. */
  @Override
  protected List<Route> routes() {
    return List.of(BASIC, form(), Route.basic("/either/page"), Route.basic("/both/page"));
  }

  /** A refusal goes to the failure handler of the application. */
  @Override
  public String refusalText() {
    return "Sorry.";
  }

  @Override
  public FormRoute form() {
    return new FormRoute("/form/page", "/form/login", "username", "password");
  }

  @Test
  void aDatabaseThatDeniesThePasswordIsNotDown() {
    Http client = app().newClient();
    Route.basic("/database/page").guess(client, Fresh.user(), MAX_ATTEMPTS);
    BASIC.assertLocked(client);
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

    Http guesser = app().newOffice();
    second.guess(guesser, Fresh.user(), MAX_ATTEMPTS);
    second.assertLocked(guesser);
  }

  /** Each guess comes from a new network, so that only its account can have counted it. */
  @ParameterizedTest
  @CsvSource({
    "header-first, wrong, right, 200",
    "header-first, wrong, wrong, 401",
    "form-first,   right, wrong, 200",
    "form-first,   wrong, wrong, 401",
    "all,          right, wrong, 401",
    "nested,       wrong, right, 200",
  })
  void aHeaderAndAFormInOneRequestAreJudgedApart(
      String chain, String header, String form, int status) {
    String inHeader = Fresh.user();
    String inForm = Fresh.user();
    BASIC.assertAdmits(app().newOffice(), inHeader);
    BASIC.assertAdmits(app().newOffice(), inForm);

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      Http client = app().newOffice().basic(inHeader, password(inHeader, header));
      String fields = "username=" + inForm + "&password=" + password(inForm, form);
      assertThat(client.postForm("/mixed/" + chain, fields).status()).isEqualTo(status);
    }

    assertThat(isLocked(inHeader)).isEqualTo(header.equals("wrong"));
    assertThat(isLocked(inForm)).isEqualTo(form.equals("wrong"));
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
