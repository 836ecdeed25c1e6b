package dev.weir.policy;

import dev.weir.limit.Counter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts a lockout's refusals by rule, and its waits for a permit, in one mode. */
final class LockoutMeter {
  /** The rule of an attempt that got no permit. */
  static final String BUSY = "busy";

  static final String LONG_NAME = "long-name";

  static final String BLOCKED = "blocked";

  final LongAdder waits = new LongAdder();
  private final Map<String, LongAdder> refusals = new LinkedHashMap<>();

  LockoutMeter() {
    Stream.concat(Counter.REFUSING.stream().map(Counter::word), Stream.of(BUSY, LONG_NAME, BLOCKED))
        .forEach(rule -> refusals.put(rule, new LongAdder()));
  }

  void refusal(String rule) {
    Objects.requireNonNull(refusals.get(rule)).increment();
  }

  Map<String, Long> refusalsByRule() {
    Map<String, Long> byRule = new LinkedHashMap<>();
    refusals.forEach((rule, count) -> byRule.put(rule, count.sum()));
    return byRule;
  }
}
