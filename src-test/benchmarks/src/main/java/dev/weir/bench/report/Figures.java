package dev.weir.bench.report;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The one table that every suite adds to, and that {@code docs/performance.md} shows. */
public final class Figures {
  private final Table table =
      new Table(
          "Figures",
          "A ratio above 1x is in Weir's favour. ± is the 95% confidence interval over sets of JVMs, or one set's rounds.",
          List.of("Measure", "Weir", "Beside", "Ratio", "Target", "Result"));
  private final List<String> failures = new ArrayList<>();

  public void add(
      String measure, String weir, String beside, String ratio, String target, String result) {
    List<String> cells = List.of(measure, weir, beside, ratio, target, result);
    System.err.println(String.join(" | ", cells));
    table.row(cells);
  }

  /** A figure without a target. */
  public void add(String measure, String weir, String beside, String ratio) {
    add(measure, weir, beside, ratio, Table.NONE, Table.NONE);
  }

  /** A figure whose ratio was taken once for each set of JVMs. */
  public void addRatio(String measure, String weir, String beside, Samples ratios, double target) {
    String least = BigDecimal.valueOf(target).stripTrailingZeros() + "x";
    add(measure, weir, beside, ratios.describeMean("%.3fx"), least, ratios.verdict(target));
  }

  /** Takes one part's measurements. If it breaks, the rest of a long run is still worth having. */
  public void attempt(String part, Runnable measurements) {
    try {
      measurements.run();
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException | AssertionError e) {
      e.printStackTrace();
      fail("Not measured: " + part + ". The cause is above.");
    }
  }

  public void fail(String reason) {
    failures.add(reason);
  }

  /** Returns whether nothing has failed. */
  public boolean print() {
    table.print();
    failures.forEach(System.err::println);
    return failures.isEmpty();
  }
}
