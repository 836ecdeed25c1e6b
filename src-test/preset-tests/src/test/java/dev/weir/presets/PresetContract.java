package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.presets.StockApplication.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every preset must do for a stock application. A subclass names the preset, the application
 * and its {@link #routes}, and adds {@link FormContract}, {@link BearerContract} and {@link
 * TwoStoresContract} if it has those logins.
 *
 * <p>The application knows nothing of Weir. It binds a free port of 127.0.0.1, prints the line
 * {@code listening on PORT}, and serves 200 requests at once. It has every {@link Fresh#user},
 * whose password is the name and {@code -password}. A page that needs a login has the body {@code
 * private}. It offers:
 *
 * <ul>
 *   <li>{@code GET /public}: 200 for anyone.
 *   <li>{@code GET /basic/page}: behind HTTP Basic.
 *   <li>{@code GET /basic/slow}: behind HTTP Basic; answers once 50 requests are waiting in it.
 *   <li>{@code GET /probe/checks}: for anyone, the number of password checks begun so far.
 *   <li>{@code POST /probe/store/STATE}: for anyone, answers 200 and sets how password checks go:
 *       {@code up} as usual, {@code down} fails as the framework's stores do in an outage, {@code
 *       slow} takes 100 ms, and {@code held} waits until the state changes. An application on an
 *       event loop waits without blocking it.
 * </ul>
 */
public abstract class PresetContract extends ProxyContract {
  private static final String PAGE = "/basic/page";
  private static final int CROWD = 200;
  private static final int COLLEAGUES = 150;
  private static final int SLOW_RESPONSES = 50;

  /** More than the permits and any host's event loops, and fewer than its request threads. */
  private static final int WAITING_CROWD = 40;

  /**
   * Every way to present a password, {@link #BASIC} included. One of them should go through the
   * application's own failure handler or subclass.
   */
  protected abstract List<Route> routes();

  @AfterEach
  protected void restoreStore() {
    app().store(Store.UP);
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void tenWrongPasswordsLockTheAddressAndNoOther(Route route) {
    Http client = app().newClient();
    String victim = Fresh.user();
    route.guess(client, victim, MAX_ATTEMPTS);
    int checks = app().passwordChecks();

    route.assertLocked(client, victim);
    route.assertLocked(client);
    assertThat(app().passwordChecks()).isEqualTo(checks);
    assertThat(client.get("/public").status()).isEqualTo(200);
    route.assertAdmits(app().newClient(), victim);
  }

  @Test
  protected void aKnownBrowserGetsInFromAnyNetwork() {
    String user = Fresh.user();
    String password = Route.passwordOf(user);
    assertThat(BASIC.attempt(app().newOffice(), user, password).deviceCookie())
        .as("a program's")
        .isNull();
    Http browser = app().newOffice().header("User-Agent", "Mozilla/5.0");
    String cookie = BASIC.attempt(browser, user, password).deviceCookie();
    assertThat(cookie).endsWith("SameSite=Lax");

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      BASIC.guess(app().newOffice(), user, 1);
    }
    BASIC.assertLocked(app().newOffice(), user);
    BASIC.assertAdmits(app().newOffice().header("Cookie", cookie.split(";")[0]), user);
  }

  /** The routes take turns, so each must show Weir the bare password. */
  @Test
  protected void onePasswordAtManyAccountsIsCheckedTenTimes() {
    String sprayed = Fresh.guess();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      String user = Fresh.user();
      BASIC.assertAdmits(app().newOffice(), user);

      Reply reply = routes().get(i % routes().size()).attempt(app().newOffice(), user, sprayed);
      assertThat(reply.header("Retry-After") != null).as("try %d", i).isEqualTo(i == MAX_ATTEMPTS);
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void successClearsOnlyItsOwnAccountsFailures(Route route) {
    Http client = app().newOffice();
    String own = Fresh.user();
    String victim = Fresh.user();
    route.guess(client, own, 4);
    route.guess(client, victim, 5);
    route.assertAdmits(client, own);

    route.guess(client, victim, 5);
    route.assertLocked(client);
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void lockedAddressStillServesWhoHasSignedInThere(Route route) {
    Http client = app().newClient();
    String regular = Fresh.user();
    route.assertAdmits(client, regular);
    route.guess(client, Fresh.user(), MAX_ATTEMPTS);

    route.assertLocked(client);
    route.assertAdmits(client, regular);
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void oldPasswordSentAgainAndAgainLocksOnlyItself(Route route) {
    Http client = app().newClient();
    String user = Fresh.user();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(route.attempt(client, user, "old").header("Retry-After")).isNull();
    }

    assertThat(route.attempt(client, user, "old").header("Retry-After")).isNotNull();
    route.assertAdmits(client, user);
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void outageNeitherCountsNorResets(Route route) {
    Http client = app().newClient();
    String user = Fresh.user();
    route.guess(client, user, MAX_ATTEMPTS - 1);
    app().store(Store.DOWN);
    for (int i = 0; i < 2; i++) {
      Reply reply = route.attempt(client, user, Route.passwordOf(user));
      assertThat(reply.body()).isNotEqualTo(Route.PRIVATE);
      assertThat(reply.header("Retry-After")).isNull();
    }
    app().store(Store.UP);

    route.guess(client, user, 1);
    route.assertLocked(client);
  }

  @Test
  protected void routesShareOneCount() {
    Http client = app().newClient();
    String victim = Fresh.user();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      routes().get(i % routes().size()).guess(client, victim, 1);
    }
    routes().forEach(route -> route.assertLocked(client));
  }

  @Test
  protected void missingCredentialsAndPublicPagesNeitherCountNorReset() {
    Http client = app().newClient();
    String victim = Fresh.user();
    BASIC.guess(client, victim, 5);
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(client.get(PAGE).status()).isEqualTo(401);
      assertThat(client.get("/public").status()).isEqualTo(200);
    }
    BASIC.guess(client, victim, 5);

    BASIC.assertLocked(client);
    assertThat(client.get(PAGE).status()).isEqualTo(401);
  }

  @Test
  protected void emptyNameWithEmptyPasswordIsNoCredential() {
    Http client = app().newClient();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(BASIC.attempt(client, "", "").status()).isEqualTo(401);
    }
  }

  @Test
  protected void parallelGuessesReachThePasswordCheckTenTimes() {
    app().store(Store.SLOW);
    int checks = app().passwordChecks();
    Http client = app().newClient();
    String victim = Fresh.user();

    List<Integer> statuses =
        Crowd.at(PAGE, CROWD, () -> client.basic(victim, Fresh.guess())).statuses();

    assertThat(app().passwordChecks() - checks).isEqualTo(MAX_ATTEMPTS);
    assertThat(statuses).containsOnly(401, 429).filteredOn(s -> s == 401).hasSize(MAX_ATTEMPTS);
  }

  @Test
  protected void parallelRightLoginsAllPass() {
    app().store(Store.SLOW);
    Http client = asNewUser(app().newClient());
    assertThat(Crowd.at(PAGE, CROWD, () -> client).statuses()).containsOnly(200);
  }

  /** The neighbour's failures leave the address one permit. */
  @Test
  protected void busyRightClientHasAllItsChecksRunAtOnce() {
    Http address = app().newOffice();
    BASIC.guess(address, Fresh.user(), MAX_ATTEMPTS - 1);
    Http client = asNewUser(address);
    app().store(Store.HELD);
    int checks = app().passwordChecks();

    Crowd logins = Crowd.at(PAGE, WAITING_CROWD, () -> client);
    app().awaitPasswordChecks(checks + WAITING_CROWD);
    app().store(Store.UP);
    assertThat(logins.statuses()).containsOnly(200);
  }

  @Test
  protected void manyUsersFromOneAddressAllPass() {
    app().store(Store.SLOW);
    Http address = app().newClient();
    assertThat(Crowd.at(PAGE, COLLEAGUES, () -> asNewUser(address)).statuses()).containsOnly(200);
  }

  @Test
  protected void slowResponsesHoldNoPermit() {
    Http address = app().newClient();
    Crowd logins = Crowd.at("/basic/slow", SLOW_RESPONSES, () -> asNewUser(address));
    assertThat(logins.statuses()).containsOnly(200);
  }

  /** A blocked event loop would serve nothing until Weir gave up on the waiting attempts. */
  @Test
  protected void bystanderIsServedWhileAttemptsWaitForAPermit() {
    app().store(Store.HELD);
    int full = app().passwordChecks() + MAX_ATTEMPTS;
    Http address = app().newOffice();
    Crowd logins = Crowd.at(PAGE, WAITING_CROWD, () -> asNewUser(address));
    app().awaitPasswordChecks(full);

    assertThat(Crowd.at("/public", MAX_ATTEMPTS, app()::local).statuses()).containsOnly(200);
    assertThat(app().passwordChecks()).isEqualTo(full);
    assertThat(logins.replies()).noneMatch(CompletableFuture::isDone);
    app().store(Store.UP);
    assertThat(logins.statuses()).containsOnly(200);
  }

  @Test
  protected void usersWhoDisconnectDuringTheCheckShutNoOneOut() throws IOException {
    String address = "10.2.0.1";
    app().store(Store.HELD);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      String user = Fresh.user();
      app().abandonLogin(address, user, Route.passwordOf(user));
    }
    app().store(Store.UP);

    BASIC.assertAdmits(app().local().forwardedFor(address), Fresh.user());
  }

  @Test
  protected void disconnectingBuysNoGuesses() throws IOException {
    String address = "10.3.0.1";
    String victim = Fresh.user();
    app().store(Store.HELD);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      app().abandonLogin(address, victim, Fresh.guess());
    }
    app().store(Store.UP);
    int checks = app().passwordChecks();

    // Where a disconnect cancels the check, the first could have been a client that timed out.
    Http guesser = app().local().forwardedFor(address);
    BASIC.attempt(guesser, victim, Fresh.guess());
    BASIC.assertLocked(guesser, victim);
    assertThat(app().passwordChecks() - checks).isLessThanOrEqualTo(1);
  }

  /** The two share a JVM because each needs other settings than the rest. */
  @Test
  protected void withoutProxiesThePeerIsOneCallerWhoseLockoutEnds() {
    Duration lockout = Duration.ofMillis(1500);
    String rule = "{ maxAttempts: 3, lockoutMs: " + lockout.toMillis() + " }";
    try (StockApplication brief =
        start("{ trustedProxies: [], auth: { rateLimit: " + rule + " } }")) {
      BASIC.guess(brief.newClient(), Fresh.user(), 1);
      BASIC.guess(brief.newClient(), Fresh.user(), 1);
      long beforeLockout = System.nanoTime();
      BASIC.guess(brief.local().forwardedFor("127.0.0.1"), Fresh.user(), 1);
      BASIC.assertLocked(brief.newClient());

      Http user = asNewUser(brief.newClient());
      Eventually.until("the lockout ends", () -> user.get(PAGE).status() == 200);
      assertThat(Duration.ofNanos(System.nanoTime() - beforeLockout)).isGreaterThan(lockout);
    }
  }

  private static Http asNewUser(Http client) {
    String user = Fresh.user();
    return client.basic(user, Route.passwordOf(user));
  }
}
