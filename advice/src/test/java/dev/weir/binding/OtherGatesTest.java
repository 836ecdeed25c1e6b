package dev.weir.binding;

import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Budgets, concurrency limits and cooldowns on a method. */
class OtherGatesTest {
  private static final String BUDGET = "limit: 'two', address: '$0', operation: '$1'";
  private static final String ONE = "limit: 'one', address: '$0'";
  private static final String SPENT = "rate limit exceeded for write; retry after 60s";

  @Test
  void nestedCallsWithOneKeyAreOneChargeAndEachOperationHasItsOwn() {
    Rig rig = new Rig("check " + BUDGET, "inner " + BUDGET);
    Supplier<Object> body = () -> rig.nested("inner", "write", null, () -> "done");

    assertThat(IntStream.range(0, 3).mapToObj(i -> rig.call("check", "write", body)))
        .containsExactly("done", "done", SPENT);
    assertThat(rig.call("check", "read", body)).isEqualTo(SPENT);
    assertThat(rig.call("check", "read", () -> "done")).isEqualTo("done");
  }

  @ParameterizedTest
  @CsvSource({"return 429L, 429", "return null, " + SPENT, "throw new Error($1), write"})
  void aRefusalMustFitTheMethodOrElseIsTheDefault(String refuse, String answer) {
    Rig rig = new Rig("number " + BUDGET + ", refuse: '" + refuse + "'");
    IntStream.range(0, 2).forEach(i -> rig.call("number", "write", () -> 0));

    assertThat(rig.call("number", "write", () -> 0)).hasToString(answer);
  }

  @ParameterizedTest
  @CsvSource({
    "a.*.z, a.b.z, true",
    "a.*.z, a.z, false",
    "*.write, x.write, true",
    "a*b*c, acb, false",
    "a*b*c, abbc, true",
    "exact, exact, true",
    "exact, exactly, false",
    "*, '', true",
    "*, , false"
  })
  void globsPickOperations(String glob, String operation, boolean covered) {
    assertThat(new OperationGlobs(List.of(glob)).covers(operation)).isEqualTo(covered);
  }

  @Test
  void aPlaceIsHeldUntilTheStageEndsAndOnlyAgainstItsOwnAddress() {
    Rig rig = new Rig("later " + ONE, "number " + ONE + ", refuse: 'return 429'");
    CompletableFuture<Object> export = new CompletableFuture<>();
    rig.start(null, () -> export);

    assertThat(rig.call("number", null, () -> 200)).isEqualTo(429);
    assertThat(rig.call("number", "198.51.100.9", null, null, () -> 200)).isEqualTo(200);
    export.completeExceptionally(new IllegalStateException());
    assertThat(rig.call("number", null, () -> 200)).isEqualTo(200);
    assertThat(rig.call("number", null, () -> 200)).isEqualTo(200);
  }

  @Test
  void nestedCallsShareAPlaceUntilTheLastOfThemEnds() {
    Rig rig = new Rig("check " + ONE, "later " + ONE, "number " + ONE + ", refuse: 'return 429'");
    CompletableFuture<Object> export = new CompletableFuture<>();
    Supplier<Object> body =
        () -> {
          rig.nested("later", null, null, () -> export);
          return rig.nested("number", null, null, () -> 200);
        };

    assertThat(rig.call("check", null, body)).isEqualTo(200);
    assertThat(rig.call("number", null, () -> 200)).isEqualTo(429);
    export.complete("done");
    assertThat(rig.call("number", null, () -> 200)).isEqualTo(200);
  }

  @Test
  void earlyRequestsReturnAtOnceAndTheLatestRunsWhenThePauseIsOver() {
    Rig rig = new Rig("check limit: 'pause'", "number limit: 'pause'");
    Supplier<Object> earlier = mock();
    Supplier<Object> latest = mock();
    Supplier<Object> cycle = () -> rig.nested("number", null, null, () -> 7);

    assertThat(rig.call("check", null, cycle)).isEqualTo(7);
    assertThat(rig.call("number", null, earlier)).isEqualTo(0);
    assertThat(rig.call("check", null, latest)).isNull();
    rig.pass(999);
    verifyNoInteractions(latest);
    rig.pass(1);

    verify(latest, timeout(60_000)).get();
    verifyNoInteractions(earlier);
  }

  @Test
  void aCycleLastsUntilItsStageEndsInAnyWay() {
    Rig rig = new Rig("check limit: 'pause', refuse: 'return error.retryAfterMs'");
    CompletableFuture<Object> stage = new CompletableFuture<>();
    rig.call("check", PEER, null, null, () -> stage);
    rig.pass(5000);
    assertThat(rig.call("check", null, () -> "ran")).isEqualTo(1000L);

    stage.cancel(true);
    rig.pass(400);

    assertThat(rig.call("check", null, () -> "ran")).isEqualTo(600L);
  }
}
