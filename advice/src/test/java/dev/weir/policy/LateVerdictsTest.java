package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Verdicts that find no permit of their own, or a caller that has changed since it was admitted.
 */
class LateVerdictsTest extends GuardedLogins {
  private static final List<String> CALLERS = List.of(A, B, "2001:db8::1", "2001:db8:0:100::1");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theFiguresAreCurrentWithoutASweep(int seed) {
    Host small =
        new Host(
            "limits: { auth: { maxEntries: 100 } }, gateway: { auth: { rateLimit: { maxAttempts: 2 } } }");
    LockoutLimit limit = small.auth();
    Random random = new Random(seed);
    for (int step = 0; step < 400; step++) {
      String caller = CALLERS.get(random.nextInt(CALLERS.size()));
      Attempt attempt =
          Host.guarded(limit, caller, "user" + random.nextInt(3), "p" + random.nextInt(3), true);
      Verdict verdict = random.nextInt(3) == 0 ? RIGHT : WRONG;
      if (random.nextBoolean()) {
        attempt.report(verdict, null, "p" + random.nextInt(3));
      } else if (Host.begin(limit, attempt) == 0 && random.nextBoolean()) {
        attempt.abandon(false);
      } else if (attempt.isOpen()) {
        Host.end(limit, attempt, verdict);
      }

      List<?> shown = List.of(limit.status(), limit.figures(), limit.waits().size());
      limit.lockout.sweep();
      assertThat(List.of(limit.status(), limit.figures(), limit.waits().size())).isEqualTo(shown);
      small.clock.advance(random.nextInt(8) == 0 ? 40 * 24 * 3600 * SECOND : 0);
      limit.lockout.sweep();
    }
  }

  @Test
  void reportsAloneStartEachKindOfWait() {
    signIn(A, "alice");
    IntStream.range(0, 10).forEach(i -> report(bot(i), "alice", "guess" + i));
    IntStream.range(0, 10).forEach(i -> signIn(A, "user" + i));
    IntStream.range(0, 10).forEach(i -> report(bot(i), "user" + i, "common"));
    IntStream.range(0, 10).forEach(i -> report(B, "bob", "old"));

    assertThat(auth.waits())
        .extracting(Wait::counter)
        .containsExactlyInAnyOrder(Counter.ACCOUNT_NEW, Counter.PASSWORD, Counter.REPEAT);
  }

  @Test
  void aFailureCountsWhereItWasAdmittedThoughItsCallerIsNoSuspectByThen() {
    signIn(B, "alice");
    login(A, "bob", "guess");
    Attempt attempt = Host.guarded(auth, A, "alice", "guess", false);
    Host.begin(auth, attempt);
    host.pass(7 * DAY_MS);

    Host.end(auth, attempt, WRONG);

    assertThat(guess(GuardedLogins::bot, i -> "alice", 20)).isEqualTo(10);
  }

  @Test
  void aSuspectThatKeepsFailingStaysOneAndIsPublishedOnceAMinute() {
    List<Change> changes = new ArrayList<>();
    auth.lockout.setListener(changes::add);
    host.pass(1000);

    for (int i = 0; i < 5; i++) {
      login(A, "alice", "guess" + i);
      host.pass(30_000);
    }

    assertThat(changes)
        .filteredOn(change -> change.counter() == Counter.SUSPECT)
        .extracting(change -> change.at() / SECOND)
        .containsExactly(1L, 61L, 121L);
  }

  @Test
  void aPasswordThatKeepsComingIsRememberedWhileSixtyFourOthersComeAndGo() {
    for (int i = 0; i < 70; i++) {
      report(A, "alice", "old");
      report(A, "user" + i, "typo");
    }

    assertThat(auth.waits()).filteredOn(wait -> wait.counter() == Counter.REPEAT).hasSize(1);
  }

  @Test
  void aPasswordThatHasBecomeRightIsAGuessAgainOnceItIsWrong() {
    signIn(A, "alice");
    login(A, "alice", "next", WRONG);
    login(A, "alice", "next", RIGHT);

    login(A, "alice", "next", WRONG);

    assertThat(auth.admin().explain(CallerId.parse(A), "alice").left()).isEqualTo(9);
  }

  @Test
  void aTokenThatHangsUpIsNoGuessAndNeitherIsAnExemptClient() {
    for (int i = 0; i < 40; i++) {
      Attempt token = auth.newAttempt();
      GateOptions options = new GateOptions(true, false, false, true, true, true);
      auth.identify(token, options, A, HeaderReader.NONE, null);
      auth.describe(token, "alice", "token" + i);
      List.of(token, Host.identify(auth, Host.LOCAL, true, true))
          .forEach(each -> Host.begin(auth, each));
    }

    host.pass(5000);

    assertThat(auth.openAttempts().isEmpty()).isTrue();
    assertThat(auth.status().entries()).isZero();
  }

  @Test
  void aCallerThatAnUnlockFreedOwesNothingForTheChecksThatItHadUnderWay() {
    signIn(A, "alice");
    List<Attempt> hung =
        IntStream.range(0, 10)
            .mapToObj(i -> Host.guarded(auth, A, "alice", "p" + i, true))
            .toList();
    hung.forEach(each -> Host.begin(auth, each));
    assertThat(auth.admin().unlockAccount("alice")).isTrue();
    hung.forEach(each -> Host.end(auth, each, NEUTRAL));

    assertThat(allAtOnce(30, i -> Host.guarded(auth, A, "alice", "q" + i, true), WRONG))
        .isEqualTo(10);
  }

  @Test
  void aRegularsCheckTakesOneOfItsPlacesTen() {
    signIn(A, "alice");
    Attempt regular = Host.guarded(auth, A, "alice", "guess", false);
    Host.begin(auth, regular);

    assertThat(
            count(20, i -> Host.begin(auth, Host.guarded(auth, A, "alice", "p" + i, false)) == 0))
        .isEqualTo(9);
  }

  private void report(String caller, String account, String password) {
    Host.guarded(auth, caller, null, null, false).report(WRONG, account, password);
  }
}
