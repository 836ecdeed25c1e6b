package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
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
  /** The filter that asks for all variants of a named job. */
  private static final String ALL = "all";

  private final Trials trials;
  private final Map<Scenario, Cost> baselines = new HashMap<>();

  private CallsSuite(Trials trials) {
    this.trials = trials;
  }

  public static void run(Selection selection) {
    CallsSuite suite = new CallsSuite(new Trials(selection.jmhOptions()));
    CallsTable table = new CallsTable();
    for (Scenario scenario : scenarios(selection)) {
      Cost baseline = suite.baseline(scenario);
      Cost weir = suite.measure(scenario, scenario.weir(), baseline);
      Map<Contender, Cost> others = new EnumMap<>(Contender.class);
      if (!selection.weirOnly()) {
        scenario.others().forEach(c -> others.put(c, suite.measure(scenario, c, baseline)));
      }
      table.add(scenario, weir, others, baseline);
    }
    table.print();
  }

  static List<Scenario> scenarios(Selection selection) {
    List<String> known = new ArrayList<>(Selection.words(Job.values()));
    known.addAll(Selection.words(Variant.values()));
    known.add(ALL);
    selection.requireAmong(known);
    List<Scenario> scenarios = new ArrayList<>();
    for (Job job : selection.pick(Job.values())) {
      for (Variant variant : variants(selection)) {
        if (job.variants.contains(variant)) {
          scenarios.add(new Scenario(job, variant));
        }
      }
    }
    if (scenarios.isEmpty()) {
      throw new UsageException("That job is not measured in that case. Add \"all\" for its cases.");
    }
    return scenarios;
  }

  private static List<Variant> variants(Selection selection) {
    if (selection.namesAny(Variant.values()) || selection.filters().contains(ALL)) {
      return selection.pick(Variant.values());
    }
    if (selection.quick()) {
      return List.of(Variant.BASE);
    }
    return selection.namesAny(Job.values())
        ? List.of(Variant.BASE, Variant.TWO_THREADS)
        : List.of(Variant.values());
  }

  private Cost baseline(Scenario scenario) {
    return baselines.computeIfAbsent(scenario.baseline(), s -> trials.measure(s, Contender.BARE));
  }

  private Cost measure(Scenario scenario, Contender contender, Cost baseline) {
    Cost cost = trials.measure(scenario, contender).less(baseline);
    System.err.println(
        Table.format(
            "%s, %s, %s: %.1f ns, %.1f B",
            scenario.job().title,
            scenario.variant().title,
            contender.title(),
            cost.nanos(),
            cost.bytes()));
    return cost;
  }
}
