package dev.weir.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Measures rivals in turn, so that a machine's drift falls on all of them alike. */
public final class Rounds {
  private Rounds() {}

  public static <T> Map<T, Samples> interleave(
      String what, int rounds, List<T> rivals, ToDoubleFunction<T> measurement) {
    Map<T, Samples> samples = new LinkedHashMap<>();
    collect(what, rounds, rivals, measurement::applyAsDouble)
        .forEach((rival, values) -> samples.put(rival, Samples.of(values, Double::doubleValue)));
    return samples;
  }

  /** Each round starts with another rival. */
  public static <T, R> Map<T, List<R>> collect(
      String what, int rounds, List<T> rivals, Function<T, R> measurement) {
    Map<T, List<R>> results = new LinkedHashMap<>();
    List<T> order = new ArrayList<>(rivals);
    for (int round = 1; round <= rounds; round++) {
      System.err.println(what + ", round " + round + " of " + rounds);
      for (T rival : order) {
        results.computeIfAbsent(rival, key -> new ArrayList<>()).add(measurement.apply(rival));
      }
      Collections.rotate(order, 1);
    }
    return results;
  }
}
