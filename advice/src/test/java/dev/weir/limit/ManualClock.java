package dev.weir.limit;

import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when it is told to. */
public final class ManualClock implements Clock {
  public static final long MILLI = 1_000_000;
  public static final long SECOND = 1000 * MILLI;

  private final AtomicLong now;

  public ManualClock(long start) {
    now = new AtomicLong(start);
  }

  @Override
  public long nanos() {
    return now.get();
  }

  public void advance(long nanos) {
    now.addAndGet(nanos);
  }
}
