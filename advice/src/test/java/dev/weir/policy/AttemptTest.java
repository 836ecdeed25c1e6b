package dev.weir.policy;

import static dev.weir.limit.Verdict.NEUTRAL;
import static dev.weir.limit.Verdict.RIGHT;
import static dev.weir.limit.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.fail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which verdict counts when gates nest and reports come. The caller starts with five failures. */
class AttemptTest {
  private final LockoutLimit auth = new Host("").auth();

  @ParameterizedTest
  @CsvSource({
    "true,  inner:WRONG outer:RIGHT,                 10",
    "true,  inner:RIGHT outer:WRONG,                 4",
    "true,  inner:WRONG outer:WRONG,                 4",
    "true,  inner:WRONG inner:RIGHT outer:NEUTRAL,   4",
    "true,  inner:RIGHT inner:NEUTRAL outer:NEUTRAL, 10",
    "true,  inner:NEUTRAL outer:NEUTRAL,             5",
    "true,  outer:NEUTRAL inner:WRONG inner:WRONG,   4",
    "true,  outer:RIGHT inner:WRONG,                 10",
    "true,  outer:WRONG outer:RIGHT,                 4",
    "true,  report:WRONG outer:RIGHT,                4",
    "true,  outer:WRONG report:WRONG,                3",
    "true,  inner:WRONG report:NEUTRAL,              4",
    "true,  inner:WRONG report:RIGHT,                10",
    "false, inner:WRONG inner:RIGHT outer:NEUTRAL,   4",
    "false, inner:NEUTRAL inner:RIGHT,               10",
    "false, outer:NEUTRAL inner:WRONG,               4",
  })
  void verdictsLeaveSoManyAttempts(boolean judged, String verdicts, int left) {
    for (boolean lingers : List.of(false, true)) {
      auth.clear();
      fail(auth, A, 5);
      Attempt attempt = Host.identify(auth, A, lingers, judged);
      auth.begin(attempt);
      assertThat(List.of(attempt.isOpen(), attempt.lingers())).containsExactly(true, lingers);

      for (String step : verdicts.split(" ")) {
        Verdict verdict = Verdict.valueOf(step.split(":")[1]);
        switch (step.split(":")[0]) {
          case "inner" -> auth.endInside(attempt, verdict, 0);
          case "outer" -> auth.end(attempt, verdict);
          default -> auth.report(attempt, verdict, null);
        }
      }

      assertThat(attempt.isOpen()).isFalse();
      assertThat(fail(auth, A, 20)).isEqualTo(left);
    }
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, , 4", "RIGHT, guest, 4", "NEUTRAL, , 4", "RIGHT, admin, 10"})
  void onlyAReportOfTheSameAccountExcusesAGuessInside(Verdict reported, String account, int left) {
    for (int i = 0; i < 5; i++) {
      Host.attempt(auth, A, WRONG, "admin");
    }
    Attempt attempt = Host.identify(auth, A, false, true);
    auth.begin(attempt);

    auth.endInside(attempt, WRONG, auth.labelInside(attempt, "admin"));
    auth.report(attempt, reported, account);
    auth.end(attempt, RIGHT);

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
    Attempt attempt = Host.identify(auth, A, false, true);
    auth.label(attempt, reported ? null : outer);
    auth.begin(attempt);
    auth.endInside(attempt, WRONG, auth.labelInside(attempt, inner));
    if (reported) {
      auth.report(attempt, WRONG, outer);
    }
    auth.end(attempt, WRONG);

    Host.attempt(auth, A, RIGHT, "guest");

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, guest, 9", "RIGHT, , 9", "RIGHT, admin, 10", "WRONG, admin, 9"})
  void onlyAnAsynchronousGateOfTheSameAccountStandsForAGuessBeforeIt(
      Verdict verdict, String account, int left) {
    Attempt outer = Host.identify(auth, A, false, true);
    auth.begin(outer);
    auth.endInside(outer, WRONG, auth.labelInside(outer, "admin"));
    Attempt later = Host.identify(auth, A, true, true);
    auth.handOver(outer, later);
    auth.label(later, account);

    Host.finish(auth, later, verdict);
    auth.end(outer, verdict);

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({"guest, 5", "admin, 10"})
  void aSuccessInsideClearsNoAccountThatWasOnlyNamed(String succeeded, int left) {
    for (int i = 0; i < 5; i++) {
      Host.attempt(auth, A, WRONG, "admin");
    }
    Attempt attempt = Host.identify(auth, A, false, true);
    auth.begin(attempt);

    auth.endInside(attempt, NEUTRAL, auth.labelInside(attempt, "admin"));
    auth.endInside(attempt, RIGHT, auth.labelInside(attempt, succeeded));
    auth.end(attempt, RIGHT);

    assertThat(fail(auth, A, 20)).isEqualTo(left);
  }

  @Test
  void aReusedAttemptRemembersNothing() {
    Attempt attempt = Host.identify(auth, Host.B, false, true);
    auth.label(attempt, "guest");
    auth.endInside(attempt, WRONG, 0);
    auth.end(attempt, NEUTRAL);
    fail(auth, A, 5);

    for (Verdict verdict : List.of(NEUTRAL, RIGHT)) {
      auth.identify(attempt, A, Host.HEADERS, null, true);
      Host.finish(auth, attempt, verdict);
    }

    assertThat(auth.status().entries()).isOne();
  }

  @Test
  void theOutermostLabelPrevailsAndACopyKeepsIt() {
    Attempt attempt = Host.identify(auth, A, false, true);
    auth.labelInside(attempt, "admin");
    auth.labelInside(attempt, "guest");

    auth.report(auth.copyOf(attempt), WRONG, null);

    Host.attempt(auth, A, RIGHT, "guest");
    assertThat(auth.status().entries()).isOne();
    Host.attempt(auth, A, RIGHT, "admin");
    assertThat(auth.status().entries()).isZero();
  }

  @Test
  void aCopyOfAnAttemptCountsAgainstTheSameCaller() {
    auth.report(auth.copyOf(Host.identify(auth, A, false, true)), WRONG, null);

    assertThat(fail(auth, A, 20)).isEqualTo(9);
  }

  @Test
  void anAttemptIsFoundByTheIdentityOfItsName() {
    List<String> name = List.of("request");
    Attempt attempt = new Attempt(true);
    auth.name(new Attempt(true), name);
    auth.name(attempt, name);

    assertThat(auth.named(name)).isSameAs(attempt);
    assertThat(auth.named(List.of("request"))).isNull();
  }
}
