package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The tables of time and of allocation, with their targets. */
final class CallsTable {
  /** The target for a call that Weir has no business with. */
  private static final int IDLE_NANOS = 10;

  /** Less than this is JMH's and the timers' own; the smallest object is 16 bytes. */
  private static final double NO_BYTES = 0.5;

  private final Table time =
      new Table(
          "Time of a call",
          "Nanoseconds, less the baseline: the median of the iterations ± half their range. The"
              + " base case is 1 thread and 8,000 direct callers with IPv4 addresses as fresh"
              + " strings.",
          columns("Floor", "Baseline", "Best peer / Weir", "Target", "Result"));
  private final Table allocation =
      new Table("Allocation of a call", "Bytes, less the baseline.", columns("Target", "Result"));

  private static List<String> columns(String... last) {
    List<String> columns = new ArrayList<>(List.of("Job", "Case", "Weir"));
    Contender.PEERS.forEach(peer -> columns.add(peer.title()));
    columns.addAll(List.of(last));
    return columns;
  }

  void add(Scenario scenario, Cost weir, Map<Contender, Cost> others, Cost baseline) {
    List<String> times = cells(scenario, weir, others, CallsTable::nanos);
    times.add(cell(others, Contender.FLOOR, CallsTable::nanos));
    times.add(nanos(baseline));
    times.addAll(judgeTime(scenario.job(), weir, others));
    time.row(times);

    List<String> bytes = cells(scenario, weir, others, CallsTable::bytes);
    bytes.addAll(judgeAllocation(scenario.job(), weir));
    allocation.row(bytes);
  }

  void print() {
    time.print();
    allocation.print();
  }

  /** The ratio, the target and the result. */
  static List<String> judgeTime(Job job, Cost weir, Map<Contender, Cost> others) {
    if (!job.hasPeers()) {
      return List.of(Table.NONE, IDLE_NANOS + " ns", Table.verdict(weir.nanos() <= IDLE_NANOS));
    }
    String target = job.speedup == 1 ? "faster" : job.speedup + "x";
    OptionalDouble best =
        Contender.PEERS.stream()
            .filter(others::containsKey)
            .mapToDouble(peer -> others.get(peer).nanos())
            .min();
    if (best.isEmpty()) {
      return List.of(Table.NONE, target, Table.NONE);
    }
    if (weir.nanos() <= 0 || best.getAsDouble() <= 0) {
      return List.of(Table.NONE, target, "lost in noise");
    }
    double ratio = best.getAsDouble() / weir.nanos();
    return List.of(Table.format("%.2fx", ratio), target, Table.verdict(ratio >= job.speedup));
  }

  /** A refusal and a recorded failure have no target. */
  private static List<String> judgeAllocation(Job job, Cost weir) {
    return job == Job.REFUSAL || job == Job.FLOOD_LOGIN
        ? List.of(Table.NONE, Table.NONE)
        : List.of("0", Table.verdict(weir.bytes() < NO_BYTES));
  }

  private static List<String> cells(
      Scenario scenario, Cost weir, Map<Contender, Cost> others, Function<Cost, String> text) {
    List<String> cells =
        new ArrayList<>(List.of(scenario.job().title, scenario.variant().title, text.apply(weir)));
    Contender.PEERS.forEach(peer -> cells.add(cell(others, peer, text)));
    return cells;
  }

  private static String cell(
      Map<Contender, Cost> costs, Contender contender, Function<Cost, String> text) {
    return costs.containsKey(contender) ? text.apply(costs.get(contender)) : Table.NONE;
  }

  private static String nanos(Cost cost) {
    return Table.format("%,d ±%,d", Math.round(cost.nanos()), Math.round(cost.spread()));
  }

  private static String bytes(Cost cost) {
    return Table.format("%,d", Math.round(cost.bytes()));
  }
}
