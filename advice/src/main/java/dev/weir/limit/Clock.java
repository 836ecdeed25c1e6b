package dev.weir.limit;

/** Monotonic time. Only differences mean anything: a reading may be negative, and may wrap. */
@FunctionalInterface
public interface Clock {
  long nanos();

  /** May lag by a fraction of a second, and is cheaper. For decisions that it cannot change. */
  default long recentNanos() {
    return nanos();
  }

  /** The time of day, in milliseconds since 1970. It may be wrong, and may jump either way. */
  default long wallMillis() {
    return System.currentTimeMillis();
  }
}
