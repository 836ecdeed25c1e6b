package dev.weir.bench.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Selection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallsReportTest {
  private static final Map<Contender, Cost> OTHERS =
      Map.of(
          Contender.BUCKET4J, nanos(300),
          Contender.RESILIENCE4J, nanos(200),
          Contender.FLOOR, nanos(50));

  private static final Scenario REFUSAL = new Scenario(Job.REFUSAL, Variant.BASE);

  @Test
  void weirIsJudgedByTheBestPeerAndNotByTheFloor() {
    assertThat(CallsTable.compare(REFUSAL, nanos(100), OTHERS))
        .containsExactly("Resilience4j: 200 ns, 0 B", "2.00x", "2.0x", "met");
    assertThat(CallsTable.compare(REFUSAL, nanos(101), OTHERS)).endsWith("**missed**");
  }

  @Test
  void aCostBelowTheBaselineIsNoWin() {
    assertThat(CallsTable.compare(REFUSAL, nanos(-1), OTHERS)).endsWith("lost in noise");
  }

  @Test
  void filtersPickJobsAndCases() {
    assertThat(scenarios("flood-budget"))
        .containsExactly(
            new Scenario(Job.FLOOD_BUDGET, Variant.BASE),
            new Scenario(Job.FLOOD_BUDGET, Variant.ADDRESS_ONLY),
            new Scenario(Job.FLOOD_BUDGET, Variant.TWO_THREADS));
    assertThat(scenarios("login", "all")).hasSameSizeAs(Variant.values());
    assertThat(scenarios("base")).extracting(Scenario::job).containsExactly(Job.values());
    assertThat(scenarios("--quick")).extracting(Scenario::variant).containsOnly(Variant.BASE);
    assertThat(scenarios("routes")).isEmpty();
    assertThatThrownBy(() -> scenarios("logon")).hasMessageContaining("Use one of: login");
  }

  private static List<Scenario> scenarios(String... words) {
    return CallsSuite.scenarios(Selection.parse(List.of(words)));
  }

  private static Cost nanos(double nanos) {
    return new Cost(nanos, 0, 0);
  }
}
