package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.presets.StockApplication.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every preset must do for a stock application. A subclass names the preset, the application
 * and its {@link #routes}, and adds {@link FormContract} and {@link BearerContract} if it has those
 * logins.
 *
 * <p>The application knows nothing of Weir. It binds a free port of 127.0.0.1, prints the line
 * {@code listening on PORT}, and serves at least 64 requests at once. Its users are {@code alice}
 * and {@code bob}, with the passwords {@code alice-password} and {@code bob-password}. A page that
 * needs a login has the body {@code private}. It offers:
 *
 * <ul>
 *   <li>{@code GET /public}: 200 for anyone.
 *   <li>{@code GET /basic/page}: behind HTTP Basic.
 *   <li>{@code GET /basic/slow}: behind HTTP Basic; answers once 50 requests are waiting in it.
 *   <li>{@code GET /probe/checks}: for anyone, the number of password checks begun so far.
 *   <li>{@code POST /probe/store/STATE}: for anyone, answers 200 and sets how password checks go:
 *       {@code up} as usual, {@code down} fails as the framework's stores do in an outage, {@code
 *       slow} takes 20 ms, and {@code held} waits until the state changes. An application on an
 *       event loop waits without blocking it.
 * </ul>
 */
public abstract class PresetContract extends ProxyContract {
  private static final int CROWD = 200;
  private static final int SLOW_RESPONSES = 50;

  /** More than the slots and any host's event loops, and fewer than its request threads. */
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
    route.guess(client, "alice", MAX_ATTEMPTS);
    int checks = app().passwordChecks();

    route.assertLocked(client);
    assertThat(app().passwordChecks()).isEqualTo(checks);
    assertThat(client.get("/public").status()).isEqualTo(200);
    route.assertAdmits(app().newClient(), "alice");
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void successClearsOnlyItsOwnAccountsFailures(Route route) {
    Http client = app().newClient();
    route.guess(client, "bob", 4);
    route.guess(client, "alice", 5);
    route.assertAdmits(client, "bob");

    route.guess(client, "alice", 5);
    route.assertLocked(client);
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void outageNeitherCountsNorResets(Route route) {
    Http client = app().newClient();
    route.guess(client, "alice", MAX_ATTEMPTS - 1);
    app().store(Store.DOWN);
    for (int i = 0; i < 2; i++) {
      Reply reply = route.attempt(client, "alice", Route.passwordOf("alice"));
      assertThat(reply.body()).isNotEqualTo(Route.PRIVATE);
      assertThat(reply.header("Retry-After")).isNull();
    }
    app().store(Store.UP);

    route.guess(client, "alice", 1);
    route.assertLocked(client);
  }

  @Test
  protected void routesShareOneCount() {
    Http client = app().newClient();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      routes().get(i % routes().size()).guess(client, "alice", 1);
    }
    routes().forEach(route -> route.assertLocked(client));
  }

  @Test
  protected void missingCredentialsAndPublicPagesNeitherCountNorReset() {
    Http client = app().newClient();
    BASIC.guess(client, "alice", 5);
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(client.get("/basic/page").status()).isEqualTo(401);
      assertThat(client.get("/public").status()).isEqualTo(200);
    }
    BASIC.guess(client, "alice", 5);

    BASIC.assertLocked(client);
    assertThat(client.get("/basic/page").status()).isEqualTo(401);
  }

  @Test
  protected void parallelGuessesReachThePasswordCheckTenTimes() {
    app().store(Store.SLOW);
    int checks = app().passwordChecks();

    List<Integer> statuses =
        statuses(send(CROWD, app().newClient().basic("alice", "guess"), "/basic/page"));

    assertThat(app().passwordChecks() - checks).isEqualTo(MAX_ATTEMPTS);
    assertThat(statuses).containsOnly(401, 429).filteredOn(s -> s == 401).hasSize(MAX_ATTEMPTS);
  }

  @Test
  protected void parallelRightLoginsAllPass() {
    app().store(Store.SLOW);
    assertThat(statuses(send(CROWD, newAlice(), "/basic/page"))).containsOnly(200);
  }

  @Test
  protected void slowResponsesHoldNoSlot() {
    assertThat(statuses(send(SLOW_RESPONSES, newAlice(), "/basic/slow"))).containsOnly(200);
  }

  /** A blocked event loop would serve nothing until Weir gave up on the waiting attempts. */
  @Test
  protected void attemptsThatWaitForASlotBlockNoOtherRequest() {
    app().store(Store.HELD);
    int full = app().passwordChecks() + MAX_ATTEMPTS;
    List<CompletableFuture<Reply>> logins = send(WAITING_CROWD, newAlice(), "/basic/page");
    Eventually.until("every slot is taken", () -> app().passwordChecks() >= full);

    assertThat(statuses(send(MAX_ATTEMPTS, app().newClient(), "/public"))).containsOnly(200);
    assertThat(app().passwordChecks()).isEqualTo(full);
    assertThat(logins).noneMatch(CompletableFuture::isDone);
    app().store(Store.UP);
    assertThat(statuses(logins)).containsOnly(200);
  }

  /** The two share a JVM because each needs other settings than the rest. */
  @Test
  protected void undeclaredProxyIsOneCallerWhoseLockoutEnds() {
    Duration lockout = Duration.ofMillis(1500);
    String rule = "{ maxAttempts: 3, lockoutMs: " + lockout.toMillis() + " }";
    try (StockApplication brief = start("{ auth: { rateLimit: " + rule + " } }")) {
      BASIC.guess(brief.newClient(), "alice", 1);
      BASIC.guess(brief.newClient(), "alice", 1);
      long beforeLockout = System.nanoTime();
      BASIC.guess(brief.local().forwardedFor("127.0.0.1"), "alice", 1);
      BASIC.assertLocked(brief.newClient());

      Http alice = brief.newClient().basic("alice", Route.passwordOf("alice"));
      Eventually.until("the lockout ends", () -> alice.get("/basic/page").status() == 200);
      assertThat(Duration.ofNanos(System.nanoTime() - beforeLockout)).isGreaterThan(lockout);
    }
  }

  private Http newAlice() {
    return app().newClient().basic("alice", Route.passwordOf("alice"));
  }

  private static List<CompletableFuture<Reply>> send(int count, Http client, String path) {
    return Stream.generate(() -> client.sendAsync("GET", path, "")).limit(count).toList();
  }

  private static List<Integer> statuses(List<CompletableFuture<Reply>> replies) {
    return replies.stream().map(reply -> reply.join().status()).toList();
  }
}
