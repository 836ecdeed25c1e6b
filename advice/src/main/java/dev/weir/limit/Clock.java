package dev.weir.limit;

/** Monotonic time. Only differences mean anything: a reading may be negative, and may wrap. */
@FunctionalInterface
public interface Clock {
  long nanos();
}
