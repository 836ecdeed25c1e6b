package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Sets Weir beside the best peer in the figures, and keeps every contender's cost for a table. */
final class CallsTable {
  private final Table details =
      new Table(
          "Calls in detail",
          "Less the baseline: the median of the iterations ± half their range.",
          List.of("Job", "Contender", "Nanoseconds", "Bytes allocated"));
  private final Figures figures;

  CallsTable(Figures figures) {
    this.figures = figures;
  }

  void add(Scenario scenario, Cost weir, Map<Contender, Cost> others) {
    detail(scenario, scenario.weir(), weir);
    others.forEach((contender, cost) -> detail(scenario, contender, cost));
    List<String> cells = compare(scenario, weir, others);
    figures.add(
        scenario.title(), weir.describe(), cells.get(0), cells.get(1), cells.get(2), cells.get(3));
  }

  void print() {
    details.print();
  }

  /** The best peer, the ratio, the target and the result. */
  static List<String> compare(Scenario scenario, Cost weir, Map<Contender, Cost> others) {
    double speedup = scenario.job().speedup(scenario.variant());
    String target = speedup == 0 ? Table.NONE : speedup + "x";
    Contender best =
        others.keySet().stream()
            .filter(other -> other != Contender.FLOOR)
            .min(Comparator.comparingDouble(peer -> others.get(peer).nanos()))
            .orElse(null);
    if (best == null) {
      return List.of(Table.NONE, Table.NONE, target, Table.NONE);
    }
    String peer = best.title() + ": " + others.get(best).describe();
    if (weir.nanos() <= 0 || others.get(best).nanos() <= 0) {
      return List.of(peer, Table.NONE, target, "lost in noise");
    }
    double ratio = others.get(best).nanos() / weir.nanos();
    String result = speedup == 0 ? Table.NONE : Table.verdict(ratio >= speedup);
    return List.of(peer, Table.format("%.2fx", ratio), target, result);
  }

  private void detail(Scenario scenario, Contender contender, Cost cost) {
    details.row(
        List.of(
            scenario.title(),
            contender.title(),
            Table.format("%,d ±%,d", Math.round(cost.nanos()), Math.round(cost.spread())),
            Table.format("%,d", Math.round(cost.bytes()))));
  }
}
