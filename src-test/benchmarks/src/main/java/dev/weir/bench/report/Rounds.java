package dev.weir.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Measures rivals in turn, so that a machine's drift falls on all of them alike. */
public final class Rounds {
  private Rounds() {}

  /** Each round starts with another rival. */
  public static <T> Map<T, Samples> interleave(
      String what, int rounds, List<T> rivals, ToDoubleFunction<T> measurement) {
    Map<T, Samples> samples = new LinkedHashMap<>();
    rivals.forEach(rival -> samples.put(rival, new Samples()));
    List<T> order = new ArrayList<>(rivals);
    for (int round = 1; round <= rounds; round++) {
      System.err.println(what + ", round " + round + " of " + rounds);
      for (T rival : order) {
        samples.get(rival).add(measurement.applyAsDouble(rival));
      }
      Collections.rotate(order, 1);
    }
    return samples;
  }
}
