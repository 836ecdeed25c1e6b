package dev.weir.binding;

import static dev.weir.binding.Rig.GATE;
import static dev.weir.binding.Rig.LOCKED;
import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.Mockito.verify;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final String REPORT = "limit: 'three', gate: false, ";

  @Test
  void anOutageThatTheHostTurnsIntoARejectionIsNoGuess() {
    Rig rig = new Rig("check " + GATE, "tell " + REPORT + "neutral: 'thrown != null'");

    rig.call("check", "x", () -> rig.call("tell", "x", () -> Integer.valueOf("down")) == null);
    rig.call("check", "x", () -> rig.call("tell", "x", () -> "up") == null);

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void aBareVerdictIsReportedBeforeTheMethodRuns() {
    Rig rig = new Rig("check " + GATE, "tell " + REPORT + "address: '$0', wrong: true");

    assertThat(rig.call("tell", "x", rig::attemptsLeft)).isEqualTo(2L);
  }

  @Test
  void aWrongVerdictThatFindsNoCallerBringsOneWarning() {
    Rig rig = new Rig("check " + GATE, "tell " + REPORT + "wrong: true");

    IntStream.range(0, 5).forEach(i -> rig.call("tell", "x", () -> null));

    verify(rig.log).warn(anyString(), anyString(), contains("outside any gate"));
    assertThat(rig.attemptsLeft()).isEqualTo(3);
  }

  @Test
  void aNamedAttemptHoldsItsPermitUntilItsReport() {
    Rig rig =
        new Rig(
            "inner limit: 'three', address: '$0', attempt: '$2', wait: false",
            "tell " + REPORT + "attempt: '$2', wrong: 'result == false', right: 'result == true'");
    Object connection = new Object();
    assertThat(
            IntStream.range(0, 4).mapToObj(i -> rig.call("inner", PEER, null, connection, () -> 1)))
        .containsExactly(1, 1, 1, LOCKED);

    rig.call("tell", PEER, null, connection, () -> true);

    assertThat(rig.call("inner", PEER, null, connection, () -> 1)).isEqualTo(1);
  }

  @Test
  void aReportThatCanBeNeutralEndsOnlyTheOpenAttemptThatItNames() {
    Rig rig =
        new Rig(
            "check " + GATE,
            "inner limit: 'three', address: '$0', attempt: '$2'",
            "tell " + REPORT + "attempt: '$2', wrong: '!result', neutral: true");
    Object request = new Object();
    Supplier<Object> wrong = () -> rig.call("tell", PEER, null, request, () -> false);

    rig.call("check", "x", () -> wrong.get().toString());
    rig.call("inner", PEER, null, request, () -> 1);
    wrong.get();
    wrong.get();

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void aGateMaySayByAnExceptionThatItsVerdictComesLater() {
    Rig rig =
        new Rig(
            "inner limit: 'three', address: '$0', attempt: '$2', wait: false,"
                + " neutral: 'thrown instanceof NumberFormatException'",
            "tell " + REPORT + "attempt: '$2', wrong: true");
    Supplier<Object> outage = () -> Integer.valueOf("down");
    Supplier<Object> pending = () -> Optional.empty().orElseThrow();

    assertThat(IntStream.range(0, 9).mapToObj(i -> rig.call("inner", PEER, null, "a", outage)))
        .doesNotContain(LOCKED);
    assertThat(IntStream.range(0, 4).mapToObj(i -> rig.call("inner", PEER, null, "a", pending)))
        .containsOnlyOnce(LOCKED);
  }

  @Test
  void aReportMayAwaitItsVerdict() {
    Rig rig =
        new Rig("check " + GATE, "later " + REPORT + "address: '$0', wrong: 'result == false'");
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    rig.start("x", () -> verdict);
    rig.start("x", () -> CompletableFuture.completedFuture(true));

    verdict.complete(false);

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void guessesFromAFamiliarPlaceCountAtAGateThatDoesNotKnowTheAccount() {
    Rig rig =
        new Rig(
            "check limit: 'three', address: '$0'",
            "check "
                + REPORT
                + "account: '$1', credential: '$2', wrong: '!result', right: 'result'");
    rig.call("check", PEER, "x", "right", () -> true);
    IntStream.range(0, 2).forEach(i -> rig.call("check", PEER, "x", "old", () -> false));

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }
}
