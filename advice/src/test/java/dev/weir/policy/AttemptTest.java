package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.fail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Crowd;
import dev.weir.limit.lockout.Verdict;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which verdict counts when gates nest and reports come. */
class AttemptTest {
  private final LockoutLimit auth = new Host("").auth();
  private final OpenAttempts attempts = auth.openAttempts();

  /** The caller starts with five failures. An "inner" gate enters and ends; a "late" one ends. */
  @ParameterizedTest
  @CsvSource({
    "true,  inner:WRONG outer:RIGHT,                 10",
    "true,  inner:RIGHT outer:WRONG,                 4",
    "true,  inner:WRONG outer:WRONG,                 4",
    "true,  inner:WRONG inner:RIGHT outer:NEUTRAL,   4",
    "true,  inner:RIGHT inner:NEUTRAL outer:NEUTRAL, 10",
    "true,  inner:NEUTRAL outer:NEUTRAL,             5",
    "true,  enter outer:NEUTRAL late:WRONG late:WRONG, 4",
    "true,  enter outer:RIGHT late:WRONG,            4",
    "true,  outer:RIGHT late:WRONG,                  10",
    "true,  outer:WRONG outer:RIGHT,                 4",
    "true,  report:WRONG outer:RIGHT,                4",
    "true,  report:NEUTRAL outer:WRONG,              5",
    "true,  outer:WRONG report:WRONG,                3",
    "true,  inner:WRONG report:NEUTRAL,              4",
    "true,  inner:WRONG report:RIGHT,                10",
    "false, inner:WRONG late:RIGHT outer:NEUTRAL,    4",
    "false, inner:NEUTRAL inner:RIGHT,               10",
    "false, enter outer:NEUTRAL late:WRONG,          4",
  })
  void verdictsLeaveSoManyAttempts(boolean judges, String steps, int left) {
    for (boolean endsLater : List.of(false, true)) {
      auth.clear();
      fail(auth, A, 5);
      Attempt attempt = Host.identify(auth, A, endsLater, judges);
      Host.begin(auth, attempt);
      assertThat(attempt.isOpen()).isTrue();

      for (String step : steps.split(" ")) {
        String[] parts = step.split(":");
        Verdict verdict = parts.length == 1 ? NEUTRAL : Verdict.valueOf(parts[1]);
        switch (parts[0]) {
          case "enter" -> enter(attempt, null, true);
          case "inner" -> inner(attempt, null, verdict);
          case "report" -> attempt.report(verdict, null, null);
          default -> Host.end(auth, attempt, verdict);
        }
      }

      assertThat(attempt.isOpen()).isFalse();
      assertThat(fail(auth, A, 20)).isEqualTo(left);
    }
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, , 4", "RIGHT, guest, 4", "NEUTRAL, , 4", "RIGHT, admin, 10"})
  void onlyAReportOfTheSameAccountExcusesAGuessInside(Verdict reported, String account, int left) {
    failAtAdmin(5);
    Attempt attempt = begin(null);
    inner(attempt, "admin", WRONG);
    attempt.report(reported, account, null);
    Host.end(auth, attempt, RIGHT);

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({
    "admin, guest, true, 9",
    "guest, admin, true, 9",
    "guest, admin, false, 9",
    "guest, guest, true, 10",
    "guest, guest, false, 10"
  })
  void oneAccountCannotClearAFailureAtTwo(String inner, String outer, boolean reported, int left) {
    Attempt attempt = begin(reported ? null : outer);
    inner(attempt, inner, WRONG);
    if (reported) {
      attempt.report(WRONG, outer, null);
    }
    Host.end(auth, attempt, WRONG);
    Host.attempt(auth, A, RIGHT, "guest");

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, guest, 9", "RIGHT, , 9", "RIGHT, admin, 10", "WRONG, admin, 9"})
  void onlyAnAsynchronousGateOfTheSameAccountStandsForAGuessBeforeIt(
      Verdict verdict, String account, int left) {
    Attempt outer = begin(null);
    inner(outer, "admin", WRONG);
    outer.end(enter(outer, account, true), verdict);
    Host.end(auth, outer, verdict);

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @Test
  void aThreadThatStartsSeveralChecksHasEachCounted() {
    Attempt outer = begin(null);
    enter(outer, "admin", true);

    assertThat(outer.join(Host.identify(auth, A, true, true))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"guest, 5", "admin, 10"})
  void aSuccessInsideClearsNoAccountThatWasOnlyNamed(String succeeded, int left) {
    failAtAdmin(5);
    Attempt attempt = begin(null);
    inner(attempt, "admin", NEUTRAL);
    inner(attempt, succeeded, RIGHT);
    Host.end(auth, attempt, RIGHT);

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @Test
  void aReusedAttemptRemembersNothing() {
    Attempt attempt = Host.identify(auth, Host.B, false, true);
    auth.describe(attempt, "guest", null);
    Host.begin(auth, attempt);
    inner(attempt, null, WRONG);
    Host.end(auth, attempt, NEUTRAL);
    fail(auth, A, 5);

    for (Verdict verdict : List.of(NEUTRAL, RIGHT)) {
      auth.identify(attempt, Host.PLAIN, A, Host.HEADERS, null);
      Host.finish(auth, attempt, verdict);
    }

    assertThat(auth.status().entries()).isOne();
  }

  @Test
  void aCopyKeepsTheCallerAndTheAccount() {
    Attempt attempt = begin(null);
    enter(attempt, "admin", false);

    attempt.forLaterReport().report(WRONG, null, null);

    Host.attempt(auth, A, RIGHT, "guest");
    assertThat(auth.status().entries()).isOne();
    Host.attempt(auth, A, RIGHT, "admin");
    assertThat(auth.status().entries()).isZero();
  }

  @Test
  void anAttemptIsFoundByTheIdentityOfItsName() {
    List<String> name = List.of("request");
    Attempt attempt = begin(null);
    attempts.name(name, auth.newAttempt());
    attempts.name(name, attempt);

    assertThat(attempts.take(List.of("request"), null, true)).isNull();
    assertThat(attempts.take(name, null, false)).isSameAs(attempt);
    assertThat(attempts.take(name, null, false)).isNull();
    assertThat(attempts.take(name, null, true)).isSameAs(attempt);
  }

  @Test
  void reportsThatRaceOnOneConnectionEachTakeTheirOwnAttempt() throws Exception {
    Object connection = new Object();
    for (int i = 0; i < 8; i++) {
      attempts.name(connection, begin("admin"));
    }
    Set<Attempt> taken = ConcurrentHashMap.newKeySet();

    new Crowd(8, thread -> taken.add(attempts.take(connection, null, true))).join();

    assertThat(taken).hasSize(8);
  }

  @Test
  void aReportTakesTheAttemptOfItsOwnAccount() {
    Object connection = new Object();
    Attempt guest = begin("guest");
    attempts.name(connection, begin("admin"));
    attempts.name(connection, guest);

    assertThat(attempts.take(connection, "guest", true)).isSameAs(guest);
  }

  private Attempt begin(String account) {
    Attempt attempt = Host.identify(auth, A, false, true);
    auth.describe(attempt, account, null);
    Host.begin(auth, attempt);
    return attempt;
  }

  /** Returns the label for the gate's verdict. */
  private long enter(Attempt outer, String account, boolean endsLater) {
    Attempt own = Host.identify(auth, A, endsLater, true);
    auth.describe(own, account, null);
    assertThat(outer.join(own)).isTrue();
    return own.claimed();
  }

  private void inner(Attempt outer, String account, Verdict verdict) {
    outer.end(enter(outer, account, false), verdict);
  }

  private void failAtAdmin(int times) {
    for (int i = 0; i < times; i++) {
      Host.attempt(auth, A, WRONG, "admin");
    }
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true"})
  void noCredentialIsKeptOnceAnAttemptHasEndedJoinedAnotherOrBeenRefused(
      boolean admitted, boolean ends) {
    fail(auth, A, admitted ? 0 : 10);
    Attempt outer = Host.guarded(auth, A, "alice", "secret", false);
    Attempt inner = Host.guarded(auth, A, "alice", "secret", false);

    if (ends) {
      Host.finish(auth, inner, RIGHT);
    } else {
      Host.begin(auth, outer);
      outer.join(inner);
    }

    assertThat(inner.login.hasCredential()).isFalse();
  }

  @Test
  void anInnerSuccessThatOutlastsTheAttemptAroundItStillCounts() {
    Attempt outer = begin(null);
    Attempt inner = Host.guarded(auth, A, "alice", "right", true);
    outer.join(inner);
    Host.begin(auth, inner);
    Host.end(auth, outer, NEUTRAL);

    Host.end(auth, inner, RIGHT);

    assertThat(auth.figures().familiarAccounts()).isOne();
  }
}
