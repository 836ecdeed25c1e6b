package dev.weir.policy;

import dev.weir.limit.Counter;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts a lockout's refusals by rule, and its waits for a permit, in one mode. */
final class LockoutMeter {
  final LongAdder waits = new LongAdder();
  private final Map<Counter, LongAdder> refusals = new EnumMap<>(Counter.class);
  private final LongAdder busy = new LongAdder();

  LockoutMeter() {
    Counter.REFUSING.forEach(counter -> refusals.put(counter, new LongAdder()));
  }

  /**
   * @param counter null if it got no permit
   */
  void refusal(@Nullable Counter counter) {
    Objects.requireNonNullElse(refusals.get(counter), busy).increment();
  }

  Map<String, Long> refusalsByRule() {
    Map<String, Long> byRule = new LinkedHashMap<>();
    refusals.forEach((counter, count) -> byRule.put(counter.word(), count.sum()));
    byRule.put("busy", busy.sum());
    return byRule;
  }
}
