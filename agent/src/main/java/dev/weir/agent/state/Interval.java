package dev.weir.agent.state;

import dev.weir.limit.Clock;
import java.util.concurrent.TimeUnit;

/** Lets something happen at once, and from then on no more than once in so many milliseconds. */
public final class Interval {
  private final Clock clock;
  private final long nanos;
  private long next;

  public Interval(long millis, Clock clock) {
    this.clock = clock;
    nanos = TimeUnit.MILLISECONDS.toNanos(millis);
    next = clock.nanos();
  }

  public boolean tick() {
    long now = clock.nanos();
    if (now - next < 0) {
      return false;
    }
    next = now + nanos;
    return true;
  }
}
