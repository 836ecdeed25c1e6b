package dev.weir.limit;

/** Monotonic time. Only differences mean anything: a reading may be negative, and may wrap. */
@FunctionalInterface
public interface Clock {
  long nanos();

  /** May lag by a fraction of a second, and is cheaper. For rules that go by minutes and days. */
  default long recentNanos() {
    return nanos();
  }
}
