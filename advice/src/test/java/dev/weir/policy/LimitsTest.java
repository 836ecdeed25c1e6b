package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static dev.weir.policy.Host.fail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Modes, {@code allow}, reloads and the log. */
class LimitsTest {
  private static final String GATE =
      "{ method: 'a.B#c', limit: 'own', address: '$0', wrong: true }";
  private static final String CALL = "{ method: 'a.B#d', limit: 'own', address: '$0' }";
  private static final String OTHER = "{ method: 'a.B#e', limit: 'acpSessions' }";
  private static final String LOCKOUT = "limits: { own: { kind: 'lockout', maxAttempts: 1 } }";

  private final Host host = new Host("");

  @ParameterizedTest
  @CsvSource({
    "enforce, enforce, ENFORCE",
    "enforce, shadow, SHADOW",
    "shadow, enforce, SHADOW",
    "shadow, off, OFF",
    "off, enforce, OFF"
  })
  void theWeakerModeWins(String file, String own, Mode mode) {
    host.reload("mode: '" + file + "', limits: { auth: { mode: '" + own + "' } }");

    assertThat(host.auth().mode()).isEqualTo(mode);
    assertThat(host.auth().isOn()).isEqualTo(mode != Mode.OFF);
    assertThat(host.limits.isOn()).isEqualTo(!file.equals("off"));
  }

  @Test
  void eachBindingFindsTheLimitAndScopeThatItNames() {
    assertThat(host.config.bindings()).map(host.limits::of).isEqualTo(host.limits.all());
  }

  @Test
  void anUndeclaredProxyIsReportedInTheLog() {
    Map<String, String> request = Map.of("X-Forwarded-For", A);
    host.auth().identify(host.auth().newAttempt(), Host.PLAIN, Host.LOCAL, Host.HEADERS, request);

    assertThat(host.log).singleElement().asString().contains("trustedProxies");
  }

  @Test
  void shadowModeCountsAndReportsButNeverRefusesOrWaits() {
    host.reload("mode: 'shadow'");
    assertThat(IntStream.range(0, 300))
        .allMatch(i -> Host.begin(host.auth(), Host.identify(host.auth(), B, false, true)) == 0);
    assertThat(fail(host.auth(), A, 15)).isEqualTo(15);
    assertThat(host.write("controlPlane", A, 32)).isEqualTo(32);
    host.pass(0);

    assertThat(host.auth().status())
        .isEqualTo(
            new LimitStatus(
                "auth", "shared-secret", "lockout", Mode.SHADOW, 310, 0, 5, 1, 1, 65536));
    assertThat(host.limit("controlPlane").status())
        .isEqualTo(
            new LimitStatus("controlPlane", "", "budget", Mode.SHADOW, 30, 0, 2, 0, 1, 65536));
    String subject = "AUTH_RATE_LIMITED limit=auth scope=shared-secret";
    assertThat(host.log)
        .containsExactly(
            subject + " event=would-lock caller=" + A + " seconds=300",
            subject + ": would refuse 5 calls",
            "RATE_LIMITED limit=controlPlane: would refuse 2 calls");
  }

  @ParameterizedTest
  @CsvSource({"enforce, refused", "shadow, would refuse"})
  void refusalsAreLoggedAtOnceAndThenOnceAMinute(String mode, String verb) {
    host.reload("mode: '" + mode + "'");
    host.pass(5000);
    host.write("controlPlane", A, 31);
    host.pass(0);
    host.write("controlPlane", A, 7);
    host.pass(59_999);
    assertThat(host.log).hasSize(1);
    host.pass(1);
    host.pass(60_000);
    host.write("controlPlane", A, 32);
    host.pass(0);
    host.write("controlPlane", A, 3);
    host.limits.summarize();

    assertThat(host.log)
        .map(line -> line.replace("RATE_LIMITED limit=controlPlane: " + verb + " ", ""))
        .containsExactly("1 call", "7 calls", "2 calls", "3 calls");
  }

  @Test
  void allowLiftsAuthAndTheUsersOwnLimitsOnly() {
    String allow = "allow: ['203.0.113.0/24'], ";
    host.reload(allow);
    assertThat(fail(host.auth(), A, 40)).isEqualTo(40);
    assertThat(host.auth().status().entries()).isZero();
    assertThat(fail(host.hooks(), A, 40)).isEqualTo(20);
    assertThat(host.write("controlPlane", A, 40)).isEqualTo(30);
    assertThat(host.write("acpSessions", A, 130)).isEqualTo(120);

    host.reload(allow + LOCKOUT, GATE);
    assertThat(List.of(fail(own(), A, 5), fail(own(), B, 5))).containsExactly(5L, 1L);
    host.reload(allow + budget(2), CALL);
    assertThat(List.of(host.write("own", A, 5), host.write("own", B, 5))).containsExactly(5L, 2L);
  }

  @Test
  void aReloadKeepsCountsAndLockouts() {
    fail(host.auth(), A, 10);
    fail(host.auth(), B, 6);

    host.reload("gateway: { auth: { rateLimit: { maxAttempts: 3, lockoutMs: 1000 } } }");

    assertThat(fail(host.auth(), B, 5)).isOne();
    assertThat(Host.attempt(host.auth(), A, Verdict.RIGHT, null)).isEqualTo(300 * SECOND);
    assertThat(Host.attempt(host.auth(), B, Verdict.RIGHT, null)).isEqualTo(SECOND);
    assertThat(host.limits.all()).hasSize(6).extracting(Limit::id).containsOnly(1, 2, 3, 4, 5, 6);
  }

  @Test
  void aBudgetKeepsItsCallsWhileNoBindingNamesIt() {
    host.reload(budget(2), CALL + "," + CALL.replace("#d", "#f"));
    host.write("own", A, 5);
    assertThat(host.limits.all()).hasSize(7);

    host.reload(budget(3), OTHER);
    host.pass(0);
    assertThat(host.write("own", B, 5)).isEqualTo(3);
    host.reload(budget(4), CALL);

    assertThat(host.write("own", A, 5)).isEqualTo(2);
    host.limit("own").clear();
    assertThat(host.write("own", A, 5)).isEqualTo(4);
    host.pass(1000);
    assertThat(host.limit("own").status().entries()).isZero();
  }

  @Test
  void aLimitOfAnotherKindStartsAfreshAndTakesNewNumbers() {
    host.reload(budget(1), CALL);
    Limit budget = host.limit("own");
    host.write("own", A, 1);
    String binding = "{ method: 'a.B#c', limit: 'own' }";
    host.reload("limits: { own: { kind: 'cooldown', cooldownMs: 1000 } }", binding);
    CooldownLimit cooldown = (CooldownLimit) host.limit("own");
    cooldown.begin(() -> {});

    host.reload("limits: { own: { kind: 'cooldown', cooldownMs: 2000 } }", binding);
    host.pass(0);

    assertThat(cooldown.begin(() -> {})).isEqualTo(2 * SECOND);
    assertThat(budget.isOn()).isFalse();
    assertThat(budget.status().entries()).isZero();
    host.reload(LOCKOUT, GATE);
    assertThat(fail(own(), A, 5)).isOne();
  }

  @ParameterizedTest
  @CsvSource({"enforce, 1", "shadow, 0", "removed, 0"})
  void aWaiterIsRefusedOnlyIfItsLimitStillEnforces(String change, long seconds) throws Exception {
    host.reload(LOCKOUT, GATE);
    Host.begin(own(), Host.identify(own(), A, false, true));
    Attempt waiter = Host.identify(own(), A, true, true);
    assertThat(Host.begin(own(), waiter)).isEqualTo(Lockout.BUSY);
    CompletableFuture<Long> decision = own().whenDecided(waiter, task -> new Thread(task).start());

    host.reload(change.equals("removed") ? "" : "mode: '" + change + "', " + LOCKOUT, OTHER);
    host.pass(0);
    host.pass(10_000);

    assertThat(decision.get(20, TimeUnit.SECONDS)).isEqualTo(seconds * SECOND);
  }

  private LockoutLimit own() {
    return (LockoutLimit) host.limit("own");
  }

  private static String budget(int calls) {
    return "limits: { own: { kind: 'budget', maxCalls: " + calls + ", windowMs: 1000 } }";
  }

  @Test
  void aConfigThatIsOnlyTriedChangesNothingAndItsNewLimitsAreSwitchedOffAgain() {
    Host running = new Host("");
    WeirConfig inForce = running.config;
    Host author = new Host("");
    author.reload(
        "limits: { mine: { kind: 'lockout' } }",
        "{ method: 'a.B#c', limit: 'mine', address: '$0', wrong: '!result' }");
    List<LockoutLimit> before = running.limits.all(LockoutLimit.class);

    running.limits.prepare(author.config);
    Limit tried = running.limits.of(author.config.bindings().get(0));
    assertThat(tried.isOn()).isTrue();
    assertThat(running.limits.all(LockoutLimit.class)).hasSize(3).isEqualTo(before);
    running.limits.prepare(inForce);

    assertThat(tried.isOn()).isFalse();
    assertThat(running.limits.of(author.config.bindings().get(0))).isNull();
  }

  @Test
  void storedPlacesCountUnderTheSecretThatWasStoredWithThem() {
    Host before = new Host("");
    Host after = new Host("");
    before.limits.adoptSecret(77);
    Host.finish(
        before.auth(), Host.guarded(before.auth(), A, "alice", "right", false), Verdict.RIGHT);
    IntStream.range(0, 64)
        .forEach(it -> before.auth().stateAsChanges(it).forEach(after.auth()::apply));
    assertThat(after.auth().admin().explain(CallerId.parse(A), "alice").familiar()).isFalse();

    after.limits.adoptSecret(before.limits.secret());

    assertThat(after.auth().admin().explain(CallerId.parse(A), "alice").familiar()).isTrue();
  }
}
