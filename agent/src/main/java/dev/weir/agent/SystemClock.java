package dev.weir.agent;

import dev.weir.limit.Clock;

/** The JVM's monotonic clock, with a reading that the sweep keeps recent. */
final class SystemClock implements Clock {
  private volatile long recent = System.nanoTime();

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public long recentNanos() {
    return recent;
  }

  void tick() {
    recent = System.nanoTime();
  }
}
