package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.Map;

/** For each address, a count of failures that falls steadily. */
final class LeakyBuckets {
  private final Map<String, Double> emptyAt = new HashMap<>();
  private final double secondsPerLeak;

  LeakyBuckets(double secondsPerLeak) {
    this.secondsPerLeak = secondsPerLeak;
  }

  void pour(Login login) {
    emptyAt.put(login.address(), login.time() + (level(login) + 1) * secondsPerLeak);
  }

  double level(Login login) {
    return Math.max(0, emptyAt.getOrDefault(login.address(), 0.0) - login.time()) / secondsPerLeak;
  }
}
