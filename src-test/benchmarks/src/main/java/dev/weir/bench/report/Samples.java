package dev.weir.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Repeated measurements of one thing. */
public final class Samples {
  private final List<Double> sorted = new ArrayList<>();

  public void add(double value) {
    sorted.add(value);
    Collections.sort(sorted);
  }

  public double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  public double min() {
    return sorted.get(0);
  }

  public double max() {
    return sorted.get(sorted.size() - 1);
  }

  /** The median and the range, each in this format. */
  public String describe(String format) {
    return Table.format(format + " (" + format + " to " + format + ")", median(), min(), max());
  }
}
