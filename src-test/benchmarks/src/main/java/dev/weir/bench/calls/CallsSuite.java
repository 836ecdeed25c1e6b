package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.bench.report.UsageException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures the chosen scenarios, each contender less the baseline. */
public final class CallsSuite {
  /** The filter that asks for every variant, and for the contenders that are never the best. */
  private static final String ALL = "all";

  private static final String ROUTES = "routes";

  /**
   * Matching must not grow with the routes. This leaves room for noise and the processor's cache.
   */
  private static final double ROUTES_RATIO = 0.8;

  private final Selection selection;
  private final Trials trials;
  private final CallsTable table;
  private final Map<Scenario, Cost> baselines = new HashMap<>();

  private CallsSuite(Selection selection, Figures figures) {
    this.selection = selection;
    trials = new Trials(selection.jmhOptions(), selection.jvms(1));
    table = new CallsTable(figures);
  }

  public static void run(Selection selection, Figures figures) {
    CallsSuite suite = new CallsSuite(selection, figures);
    List<Scenario> scenarios = scenarios(selection);
    for (Scenario scenario : scenarios) {
      figures.attempt(scenario.title(), () -> suite.measure(scenario));
    }
    if (!scenarios.isEmpty()) {
      suite.table.print();
    }
    if (selection.filters().contains(ROUTES) || List.of(ALL).containsAll(selection.filters())) {
      figures.attempt(ROUTES, () -> suite.measureRoutes(figures));
    }
  }

  static List<Scenario> scenarios(Selection selection) {
    List<String> known = new ArrayList<>(Selection.words(Job.values()));
    known.add(ROUTES);
    known.addAll(Selection.words(Variant.values()));
    known.add(ALL);
    selection.requireAmong(known);
    if (selection.filters().contains(ROUTES) && !selection.namesAny(Job.values())) {
      return List.of();
    }
    List<Scenario> scenarios = new ArrayList<>();
    for (Job job : selection.pick(Job.values())) {
      variants(selection, job).forEach(variant -> scenarios.add(new Scenario(job, variant)));
    }
    if (scenarios.isEmpty()) {
      throw new UsageException("That job is not measured in that case. Add \"all\" for its cases.");
    }
    return scenarios;
  }

  private static List<Variant> variants(Selection selection, Job job) {
    if (selection.namesAny(Variant.values()) || selection.filters().contains(ALL)) {
      return selection.pick(Variant.values()).stream().filter(job.variants()::contains).toList();
    }
    if (job.usual.isEmpty()) {
      return selection.namesAny(Job.values()) ? job.variants() : List.of();
    }
    return selection.quick() ? List.of(Variant.BASE) : job.usual;
  }

  private void measure(Scenario scenario) {
    Cost baseline =
        baselines.computeIfAbsent(scenario.baseline(), s -> trials.measure(s, Contender.BARE));
    Cost weir = trials.measure(scenario, scenario.weir()).less(baseline);
    Map<Contender, Cost> others = new EnumMap<>(Contender.class);
    if (!selection.weirOnly()) {
      for (Contender other : scenario.others(selection.filters().contains(ALL))) {
        others.put(other, trials.measureAtBest(scenario, other).less(baseline));
      }
    }
    table.add(scenario, weir, others);
  }

  private void measureRoutes(Figures figures) {
    Cost few = trials.measureRoutes(RouteBenchmark.FEW);
    Cost many = trials.measureRoutes(RouteBenchmark.MANY);
    double ratio = few.nanos() / many.nanos();
    figures.add(
        Table.format("Matching and admitting, %,d routes", RouteBenchmark.MANY),
        many.describe(),
        RouteBenchmark.FEW + " routes: " + few.describe(),
        Table.format("%.2fx", ratio),
        ROUTES_RATIO + "x",
        Table.verdict(ratio >= ROUTES_RATIO));
  }
}
