package dev.weir.binding;

import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.BudgetLimit;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A binding's {@code plan} and {@code cost}. The password stands in for the plan. */
class QuotaGateTest {
  private static final String TOKENS = "limit: 'tokens', user: '$1', plan: '$2'";

  @Test
  void thePlanPicksTheNumberAndTheErrorNamesIt() {
    Rig rig = new Rig("check " + TOKENS + ", cost: 'result', refuse: 'return error.payload'");
    assertThat(rig.call("check", PEER, "alice", null, () -> 60)).isEqualTo(60);
    assertThat(rig.call("check", PEER, "alice", null, () -> 1).toString()).contains("10 per day");
    assertThat(rig.call("check", PEER, "alice", "pro", () -> 60)).isEqualTo(60);
    assertThat(rig.call("check", PEER, "alice", "pro", () -> 1).toString()).contains("100 per day");
    assertThat(used(rig)).isEqualTo(120);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0",
    "' 7 ', 7, 0",
    "2.1, 3, 0",
    "1e30, 2147483646, 0",
    ", 1, 0",
    "-4, 1, 1",
    "NaN, 1, 1",
    "many, 1, 1"
  })
  void numericTextIsANumberAndAnythingElseCostsOne(String result, int cost, int faults) {
    Rig rig = new Rig("check " + TOKENS + ", cost: 'result'");
    assertThat(rig.call("check", "alice", () -> result)).isEqualTo(result);
    assertThat(used(rig)).isEqualTo(cost);
    assertThat(rig.bindings.get(0).faults().count()).isEqualTo(faults);
  }

  @ParameterizedTest
  @CsvSource({"result.length(), 1", "thrown == null ? 5 : 0, 0"})
  void aCallThatThrowsCostsOneUnlessItsCostSaysOtherwise(String cost, int used) {
    Rig rig = new Rig("check " + TOKENS + ", cost: '" + cost + "'");
    Object answer =
        rig.call(
            "check",
            "alice",
            () -> {
              throw new IllegalStateException("down");
            });
    assertThat(answer).isEqualTo("down");
    assertThat(used(rig)).isEqualTo(used);
    assertThat(rig.bindings.get(0).faults().count()).isZero();
  }

  @Test
  void aFutureIsSettledWhenItEndsAndCostsOneIfItIsCancelled() {
    Rig rig = new Rig("later " + TOKENS + ", cost: 'result'");
    CompletableFuture<Object> answer = new CompletableFuture<>();
    rig.start("alice", () -> answer);
    assertThat(used(rig)).isOne();
    answer.complete(4);
    assertThat(used(rig)).isEqualTo(4);

    rig.start("alice", CompletableFuture::new).cancel(true);
    rig.pass(0);
    assertThat(used(rig)).isEqualTo(5);
  }

  @Test
  void anOverrideNeedsNothingOfTheBinding() {
    Rig rig = new Rig("check limit: 'daily', user: '$1', refuse: 'return error.payload'");
    assertThat(rig.call("check", "bot", () -> "done")).isEqualTo("done");
    assertThat(rig.call("check", "bot", () -> "done").toString()).contains("limit=1 per day");
    assertThat(rig.call("check", "alice", () -> "done")).isEqualTo("done");
  }

  @Test
  void nestedCallsAreOneCharge() {
    Rig rig = new Rig("check " + TOKENS + ", cost: '3'", "inner " + TOKENS + ", cost: '5'");
    rig.call("check", "alice", () -> rig.nested("inner", "alice", null, () -> "done"));
    assertThat(used(rig)).isEqualTo(3);
  }

  private static int used(Rig rig) {
    BudgetLimit limit = rig.limits.all(BudgetLimit.class).get(0);
    return limit.usageOf("alice").stream().mapToInt(usage -> usage.quota().used()).sum();
  }
}
