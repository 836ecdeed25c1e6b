package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins whose verdict comes later, and the connections on which it comes. */
class OpenAttemptsTest extends GuardedLogins {
  private final OpenAttempts attempts = auth.openAttempts();
  private final Object connection = new Object();

  @Test
  void aLaterGateFindsOnlyTheOpenAttemptWithItsCallerAccountAndPassword() {
    Attempt first = begin(A, "alice", "secret");
    begin(A, "alice", null);

    assertThat(findSame(A, "alice", "secret")).isSameAs(first);
    assertThat(findSame(B, "alice", "secret")).isNull();
    assertThat(findSame(A, "bob", "secret")).isNull();
    assertThat(findSame(A, "alice", "other")).isNull();
    assertThat(findSame(A, "alice", null)).isNull();
    first.report(WRONG, null, null);
    assertThat(findSame(A, "alice", "secret")).isNull();
  }

  @ParameterizedTest
  @CsvSource({"alice, true", "mallory, false"})
  void aSuccessThatMayBeAnotherAccountsMakesNoPlaceFamiliar(String second, boolean familiar) {
    begin(A, "alice", "guess");
    begin(A, second, "right");

    attempts.take(connection, null, true).report(RIGHT, null, null);

    assertThat(isFamiliar("alice")).isEqualTo(familiar);
  }

  @Test
  void nextClientOfAPooledConnectionTakesNoAttemptOfTheLast() {
    begin(A, "alice", "guess");
    Attempt next = begin(B, "bob", "right");

    assertThat(attempts.take(connection, null, false)).isSameAs(next);
  }

  @Test
  void aReportPassesOverAttemptsThatHaveEnded() {
    Attempt first = begin(A, "alice", "guess");
    Attempt second = begin(A, "alice", "right");
    Host.end(auth, first, WRONG);

    assertThat(attempts.take(connection, "alice", false)).isSameAs(second);
  }

  @Test
  void aConnectionKeepsItsLatest256Attempts() {
    List<Attempt> all = IntStream.range(0, 257).mapToObj(i -> begin(A, "alice", "same")).toList();

    assertThat(attempts.take(connection, null, false)).isSameAs(all.get(1));
  }

  @ParameterizedTest
  @CsvSource({", false", "alice, true"})
  void aSuccessAfterTheAttemptHasEndedMustNameItsAccount(String named, boolean familiar) {
    begin(A, "alice", "guess").report(WRONG, null, null);

    attempts.take(connection, null, true).report(RIGHT, named, null);

    assertThat(isFamiliar("alice")).isEqualTo(familiar);
  }

  @Test
  void aReportSaysWhoHasSignedInButAGuessCountsWhereItWasAdmitted() {
    begin(A, "typed", "right").report(RIGHT, "alice", null);
    assertThat(List.of(isFamiliar("typed"), isFamiliar("alice"))).containsExactly(false, true);

    signIn(A, "bob");
    begin(A, "bob", "guess").report(WRONG, "alice", null);
    assertThat(List.of("bob", "alice"))
        .extracting(name -> auth.admin().explain(CallerId.parse(A), name).left())
        .containsExactly(9, 10);
  }

  @ParameterizedTest
  @CsvSource({"false, 5000", "true, 1000"})
  void aLeaseEndsAfterFiveSecondsOrOneAfterACancellation(boolean cancelled, int millis) {
    Attempt attempt = begin(A, "alice", "right");
    if (cancelled) {
      attempt.cancel();
    }
    host.pass(millis - 1);
    attempt.cancel();
    assertThat(attempts.isEmpty()).isFalse();

    host.pass(1);

    assertThat(attempts.isEmpty()).isTrue();
    assertThat(attempt.isOpen()).isTrue();
  }

  @Test
  void aVerdictEndsTheLease() {
    Attempt attempt = begin(A, "alice", "right");
    assertThat(attempt.forLaterReport()).isSameAs(attempt);

    Host.end(auth, attempt, RIGHT);

    assertThat(attempts.isEmpty()).isTrue();
  }

  @Test
  void hangingUpOnASecondPasswordCountsItAtOnceAndNotAgain() {
    begin(A, "alice", "first");
    Attempt second = begin(A, "alice", "second");
    host.pass(5000);
    assertThat(auth.figures().strangersVerdicts().get("wrong")).isOne();

    Host.end(auth, second, WRONG);

    assertThat(auth.figures().strangersVerdicts().get("wrong")).isOne();
  }

  @Test
  void aSignInAtHomeForgivesAHangUpThere() {
    signIn(A, "alice");
    for (String password : List.of("typo", "another typo")) {
      begin(A, "alice", password);
      host.pass(5000);
      signIn(A, "alice");
    }

    assertThat(auth.figures().familiarVerdicts().get("wrong")).isZero();
  }

  @Test
  void aLoginThatItsThreadNeverEndedCountsAsAGuess() {
    Attempt attempt = Host.guarded(auth, A, "alice", "guess", false);
    Host.begin(auth, attempt);

    assertThat(attempt.isReusableFor(auth)).isTrue();

    assertThat(auth.figures().strangersVerdicts().get("wrong")).isOne();
    assertThat(attempt.isReusableFor(host.hooks())).isFalse();
    assertThat(begin(A, "alice", "guess").isReusableFor(auth)).isFalse();
  }

  private Attempt begin(String caller, String account, String password) {
    Attempt attempt = Host.guarded(auth, caller, account, password, true);
    assertThat(Host.begin(auth, attempt)).isZero();
    attempts.name(connection, attempt);
    return attempt;
  }

  private Attempt findSame(String caller, String account, String password) {
    return attempts.findSame(connection, Host.guarded(auth, caller, account, password, true));
  }

  private boolean isFamiliar(String account) {
    return auth.admin().explain(CallerId.parse(A), account).familiar();
  }
}
