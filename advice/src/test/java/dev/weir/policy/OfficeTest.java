package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many people behind one address, who earn it credit. */
class OfficeTest extends GuardedLogins {
  private record Try(String account, boolean right) {}

  /** Each 10 ms a user arrives, and a check takes 200 ms. Whoever mistypes tries again at once. */
  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, 0, 1",
    "203.0.113.7, 10, 1",
    "203.0.113.7, 10, 2",
    "203.0.113.7, 10, 3",
    "10.1.2.3, 10, 4",
    "2001:db8::1, 10, 5"
  })
  void allOfThreeHundredFirstLoginsInThreeSecondsAreServed(String office, int typos, int seed) {
    Random random = new Random(seed);
    Map<Attempt, Try> tries = new HashMap<>();
    Map<Integer, List<Attempt>> endingAt = new HashMap<>();
    Queue<Attempt> admitted = new ArrayDeque<>();
    int served = 0;
    for (int tick = 0; tick < 600; tick++) {
      List<Try> arriving = new ArrayList<>();
      if (tick < 300) {
        arriving.add(new Try("user" + tick, random.nextInt(100) >= typos));
      }
      if (typos > 0 && tick < 300 && tick % 25 == 24 && tick > 50) {
        arriving.add(new Try("usre" + tick, false));
      }
      for (Attempt ending : endingAt.getOrDefault(tick, List.of())) {
        Try done = tries.get(ending);
        Host.end(auth, ending, done.right() ? RIGHT : WRONG);
        served += done.right() ? 1 : 0;
        if (!done.right() && done.account().startsWith("user")) {
          arriving.add(new Try(done.account(), true));
        }
      }
      for (Try next : arriving) {
        Attempt attempt = Host.guarded(auth, office, next.account(), next.toString(), false);
        tries.put(attempt, next);
        begin(attempt, admitted);
      }
      host.pass(10);
      endingAt.put(tick + 20, List.copyOf(admitted));
      admitted.clear();
    }

    assertThat(served).isEqualTo(300);
    assertThat(host.log).isEmpty();
  }

  @Test
  void afterFiftyRightLoginsTwentyMistakesInAMinuteLockNoOne() {
    IntStream.range(0, 50).forEach(i -> signIn(A, "user" + i));

    assertThat(guess(i -> A, i -> "mistyped" + i, 20)).isEqualTo(20);
    assertThat(signIn(A, "newcomer")).isZero();
  }

  @Test
  void creditBuysAsManyGuessesInParallelAsInTurn() {
    IntStream.range(0, 200).forEach(i -> List.of(A, B).forEach(at -> signIn(at, "user" + i)));

    assertThat(guess(i -> A, i -> "victim" + i, 500)).isEqualTo(56);
    assertThat(allAtOnce(500, i -> Host.guarded(auth, B, "victim" + i, "p" + i, true), WRONG))
        .isEqualTo(56);
  }

  @Test
  void anOfficeIsNoSuspectAtAnAccountThatABotnetAttacks() {
    IntStream.range(0, 20).forEach(i -> signIn(A, "user" + i));
    signIn(B, "boss");
    login(A, "mistyped", "typo");
    guess(GuardedLogins::bot, i -> "other" + i, 20);
    guess(GuardedLogins::bot, i -> "boss", 20);

    assertThat(signIn(A, "boss")).isZero();
  }

  @Test
  void thirtyHostsThatEachSendARotatedPasswordOnceLockNoPlace() {
    signIn(A, "service");
    IntStream.range(0, 30).forEach(i -> login("203.0.113." + i, "service", "rotated"));

    assertThat(count(30, i -> signIn("203.0.113." + i, "service") == 0)).isEqualTo(30);
  }

  @Test
  void theFirstWaitIsTheShortestThoughItsFailureCostTwoStrikes() {
    guess(i -> A, i -> "user" + i, 6);

    assertThat(signIn(A, "other")).isEqualTo(300 * SECOND);
  }

  @Test
  void norNeedItFallSilentBeforeThatAccountsOwnerIsServed() {
    IntStream.range(0, 20).forEach(i -> signIn(A, "user" + i));
    signIn(B, "boss");
    guess(GuardedLogins::bot, i -> "other" + i, 20);
    guess(GuardedLogins::bot, i -> "boss", 20);

    for (String account : List.of("colleague", "boss", "another colleague")) {
      assertThat(auth.begin(Host.guarded(auth, A, account, "right", false), true)).isZero();
    }
  }

  @Test
  void unlockingTakesNoCreditAway() {
    IntStream.range(0, 50).forEach(i -> signIn(A, "user" + i));

    auth.admin().unlock(CallerId.parse(A));
    auth.clear();

    assertThat(guess(i -> A, i -> "mistyped" + i, 20)).isEqualTo(20);
  }

  @Test
  void aClientThatSignsInAllTheTimeEarnsCreditAtEachMidnight() {
    Host later = new Host("", 1000 * SECOND);
    List<Long> earnedAt = new ArrayList<>();
    later
        .auth()
        .lockout
        .setListener(
            it -> {
              if (it.counter() == Counter.CALLER) {
                earnedAt.add(it.at() / SECOND - 1000);
              }
            });

    for (long pause : List.of(0L, 86_390L, 5L, 5L, 5L, 86_390L, 4L, 2L)) {
      later.clock.advance(pause * SECOND);
      Host.finish(later.auth(), Host.guarded(later.auth(), A, "alice", "right", false), RIGHT);
    }

    assertThat(earnedAt).containsExactly(0L, 86_400L, 172_801L);
  }

  @Test
  void aSignInFromTheNextAddressTakesBackThatAddressesTypos() {
    guess(i -> "203.0.113.8", i -> "alice", 5);
    signIn(A, "alice");

    signIn("203.0.113.8", "alice");

    assertThat(auth.admin().explain(CallerId.parse("203.0.113.8"), null).left()).isEqualTo(6);
  }

  @Test
  void theSignInsOfAnIpv6SiteEarnItRoomForTypos() {
    IntStream.range(0, 20).forEach(i -> signIn("2001:db8:0:ffff::1", "user" + i));

    assertThat(guess(i -> "2001:db8:0:" + i + "::1", i -> "mistyped" + i, 100)).isEqualTo(65);
  }

  @Test
  void aPlaceEndsOnTheThirtiethDayThoughNoSweepHasComeToIt() {
    signIn(A, "alice");
    host.clock.advance(30 * 86_400 * SECOND - 1);
    assertThat(auth.admin().explain(CallerId.parse(A), "alice").familiar()).isTrue();
    host.clock.advance(1);
    assertThat(auth.admin().explain(CallerId.parse(A), "alice").familiar()).isFalse();
  }
}
