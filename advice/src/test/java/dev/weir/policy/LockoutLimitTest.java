package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;
import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static dev.weir.policy.Host.LOCAL;
import static dev.weir.policy.Host.attempt;
import static dev.weir.policy.Host.fail;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockoutLimitTest {
  private final Host host = new Host("");
  private final LockoutLimit auth = host.auth();

  @Test
  void anotherScopeNeitherHidesNorResetsFailures() {
    LockoutLimit devices = host.auth("device-token");
    for (int i = 0; i < 9; i++) {
      fail(devices, A, 1);
      fail(auth, A, 1);
    }
    assertThat(attempt(devices, A, RIGHT, null)).isZero();

    assertThat(fail(auth, A, 5)).isOne();
    assertThat(fail(devices, A, 15)).isEqualTo(10);
  }

  @Test
  void aLoginOfOnesOwnBuysNoGuessesAtAnothers() {
    IntStream.range(0, 9).forEach(i -> attempt(auth, A, WRONG, "admin"));
    attempt(auth, A, RIGHT, "guest");
    attempt(auth, A, RIGHT, null);

    assertThat(fail(auth, A, 5)).isOne();
  }

  @Test
  void noSuccessClearsTheFailuresOfAnUnreadableAccount() {
    Object unreadable = new Object();
    IntStream.range(0, 9).forEach(i -> attempt(auth, A, WRONG, unreadable));
    attempt(auth, A, RIGHT, unreadable);
    attempt(auth, A, RIGHT, null);

    assertThat(fail(auth, A, 5)).isOne();
  }

  @Test
  void neutralAttemptsNeitherCountNorResetNorLoseSlots() {
    fail(auth, A, 5);
    assertThat(IntStream.range(0, 100)).allMatch(i -> attempt(auth, A, NEUTRAL, null) == 0);

    assertThat(fail(auth, A, 10)).isEqualTo(5);
  }

  @Test
  void aFailureCountsWhileItIsYoungerThanTheWindow() {
    fail(auth, A, 9);
    fail(auth, B, 9);

    host.clock.advance(60 * SECOND - 1);
    assertThat(fail(auth, A, 20)).isOne();
    host.clock.advance(1);
    assertThat(fail(auth, B, 20)).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        0,
        -150 * SECOND,
        60 * 86_400 * SECOND,
        Long.MIN_VALUE,
        Long.MAX_VALUE - 150 * SECOND,
        Long.MAX_VALUE - 300 * SECOND + 1
      })
  void retriesDoNotRenewALockoutOrFloodTheLogWhateverTheClockReads(long start) {
    Host shifted = new Host("", start);
    fail(shifted.auth(), A, 10);

    for (int left = 300; left > 0; left--) {
      assertThat(attempt(shifted.auth(), A, left % 2 == 0 ? RIGHT : WRONG, null))
          .isBetween(left * SECOND, left * SECOND + 1);
      shifted.pass(1000);
    }

    shifted.clock.advance(1);
    assertThat(fail(shifted.auth(), A, 10)).isEqualTo(10);
    assertThat(shifted.log).hasSize(7).allMatch(line -> line.startsWith("AUTH_RATE_LIMITED"));
  }

  @Test
  void theLastMillisecondIsAWaitOfOneSecondAndThatIsEnough() {
    assertThat(fail(host.hooks(), LOCAL, 30)).isEqualTo(20);
    host.pass(59_999);

    long wait = attempt(host.hooks(), LOCAL, RIGHT, null);

    assertThat(wait).isEqualTo(MILLI);
    assertThat(host.hooks().refusal(wait).retryAfterSeconds()).isOne();
    host.pass(1000);
    assertThat(attempt(host.hooks(), LOCAL, RIGHT, null)).isZero();
  }

  @Test
  void loopbackIsExemptUntilTheSettingSaysOtherwise() {
    assertThat(fail(auth, LOCAL, 30)).isEqualTo(30);
    host.reload("gateway: { auth: { rateLimit: { exemptLoopback: false } } }");
    assertThat(fail(auth, LOCAL, 30)).isEqualTo(10);
  }

  @Test
  void aWindowFullOfExemptFailuresBringsOneWarning() {
    fail(auth, LOCAL, 9);
    host.pass(60_000);
    fail(auth, LOCAL, 9);
    attempt(auth, LOCAL, RIGHT, null);
    assertThat(host.log).isEmpty();

    fail(auth, LOCAL, 1);
    assertThat(host.log).singleElement().asString().contains("10 wrong", "exemptLoopback");
    fail(auth, LOCAL, 100);
    assertThat(host.log).hasSize(1);
  }

  @Test
  void originsOnLoopbackAreCallersOfOneFamilyButNotForHooks() {
    assertThat(IntStream.range(0, 20).filter(i -> failFrom(auth, 0))).hasSize(10);
    assertThat(IntStream.range(1, 200).filter(i -> failFrom(auth, i))).hasSize(90);
    assertThat(IntStream.range(0, 200).filter(i -> failFrom(host.hooks(), i))).hasSize(20);

    assertThat(host.log)
        .containsExactly(
            lockLine("auth", "browser-origin:https://site0.example seconds=300"),
            lockLine("auth", "browser-origin:* seconds=300"),
            lockLine("hooks", "127.0.0.1 seconds=60"));
    assertThat(attempt(auth, LOCAL, RIGHT, null)).isZero();
  }

  @Test
  void aTableFullOfLockoutsLeavesOtherScopesAloneAndNamesItsOverflow() {
    host.reload("limits: { auth: { maxEntries: 1 } }");
    fail(auth, A, 10);
    fail(auth, B, 10);

    assertThat(host.log).endsWith(lockLine("auth", "overflow seconds=300"));
    assertThat(host.auth("device-token").status().entries()).isZero();
  }

  @Test
  void aLogThatThrowsChangesNoDecision() {
    host.logThrows = true;

    assertThat(fail(auth, LOCAL, 20)).isEqualTo(20);
    assertThat(fail(auth, A, 20)).isEqualTo(10);
    assertThat(IntStream.range(0, 110).filter(i -> fail(auth, "2001:db8::" + i, 1) == 1))
        .hasSize(100);

    host.pass(300_000);
    assertThat(auth.status().entries()).isZero();
    assertThat(fail(auth, "2001:db8::99", 20)).isEqualTo(10);
  }

  private static String lockLine(String limit, String rest) {
    return "AUTH_RATE_LIMITED limit=" + limit + " scope=shared-secret event=lockout caller=" + rest;
  }

  private static boolean failFrom(LockoutLimit limit, int site) {
    Attempt attempt = limit.newAttempt();
    Map<String, String> request = Map.of("Origin", "https://site" + site + ".example");
    limit.identify(attempt, Host.PLAIN, LOCAL, Host.HEADERS, request);
    return Host.finish(limit, attempt, WRONG) == 0;
  }
}
