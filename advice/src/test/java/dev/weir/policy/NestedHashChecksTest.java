package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.lockout.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Password checks inside a gate, or inside an entry of {@code logins}. */
class NestedHashChecksTest extends CheckedPasswords {
  private static final GateOptions PASSWORD = HashChecks.OPTIONS;
  private static final GateOptions CODE = new GateOptions(true, true, true, true, true, true);
  private static final GateOptions TOKEN = new GateOptions(true, false, false, true, true, true);

  @Test
  void aCheckCountsInTheScopeOfItsEntryUnlessThatIsACodesOrUnguarded() {
    LockoutLimit scope = host.auth("device-token");
    HashChecks inEntry = new HashChecks(open(scope, PASSWORD, "right"));

    assertThat(request.limitFor(auth)).isSameAs(auth);
    assertThat(inEntry.limitFor(auth)).isSameAs(scope);
    assertThat(new HashChecks(open(scope, CODE, "123456")).limitFor(auth)).isNull();
    host.reload("guard: false");
    assertThat(inEntry.limitFor(auth)).isNull();
  }

  @Test
  void aCheckIsLeftToAGateOfAnyScopeThatHasItsCallerAndPassword() {
    open(host.auth("device-token"), PASSWORD, "secret");

    assertThat(begin(request, A, "hash", "secret")).isNull();
    assertThat(begin(request, A, "hash", "another")).isNotNull();
    assertThat(begin(new HashChecks(null), B, "hash", "secret")).isNotNull();
  }

  @Test
  void aGateThatSeesNoPasswordCountsAllChecksOfItsCaller() {
    open(auth, PASSWORD, null);

    assertThat(begin(request, A, "hash", "secret")).isNull();
  }

  @Test
  void aTokensGateHidesNoCheck() {
    open(auth, TOKEN, "secret");

    assertThat(begin(request, A, "hash", "secret")).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({"sent, RIGHT, true", "sent, WRONG, false", "another, RIGHT, false"})
  void anEntryIsNotRightIfACheckFailedOrWasOfAnotherPassword(
      String checked, Verdict verdict, boolean familiar) {
    loginByRoute(checked, verdict, RIGHT);

    assertThat(auth.admin().explain(CallerId.parse(A), "alice").familiar()).isEqualTo(familiar);
  }

  @Test
  void aFailureThatBothTheCheckAndItsEntrySeeCountsOnce() {
    loginByRoute("sent", WRONG, WRONG);

    assertThat(failuresOf(A)).isOne();
  }

  @Test
  void commandsFindAHashByTheNameThatItsEntryHad() {
    loginByRoute("sent", RIGHT, RIGHT);
    closeHash("hash");

    assertThat(auth.admin().waitsOf("alice")).isNotEmpty();
    assertThat(auth.admin().unlockAccount("bob")).isFalse();
    assertThat(loginAtHash(B, "hash", "sent", RIGHT)).isFalse();

    assertThat(auth.admin().unlockAccount("Alice")).isTrue();
    assertThat(loginAtHash(B, "hash", "sent", RIGHT)).isTrue();
  }

  @Test
  void onlyAGuardedPasswordGainsByABrowser() {
    Attempt password = open(auth, PASSWORD, "secret");

    assertThat(password.mayHaveBrowser()).isTrue();
    assertThat(open(auth, TOKEN, "secret").mayHaveBrowser()).isFalse();
    assertThat(open(auth, Host.PLAIN, null).mayHaveBrowser()).isFalse();
    host.reload("guard: false");
    assertThat(password.mayHaveBrowser()).isFalse();
  }

  private void loginByRoute(String checked, Verdict ofCheck, Verdict ofEntry) {
    Attempt route = open(auth, PASSWORD, "sent");
    route.setOrigin(Attempt.Origin.ROUTE);
    HashChecks checks = new HashChecks(route);
    check(checks, A, "hash", checked, ofCheck);
    checks.settle(false);
    Host.end(auth, route, ofEntry);
  }

  private static Attempt open(LockoutLimit limit, GateOptions options, String credential) {
    Attempt attempt = limit.newAttempt();
    limit.identify(attempt, options, A, HeaderReader.NONE, null);
    limit.describe(attempt, "alice", credential);
    assertThat(limit.begin(attempt, false)).isZero();
    return attempt;
  }
}
