package dev.weir.limit;

import java.time.OffsetDateTime;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when it is told to. */
public final class ManualClock implements Clock {
  public static final long MILLI = 1_000_000;
  public static final long SECOND = 1000 * MILLI;

  private final AtomicLong now;
  private volatile long wallOffset;

  public ManualClock(long start) {
    now = new AtomicLong(start);
  }

  @Override
  public long nanos() {
    return now.get();
  }

  @Override
  public long wallMillis() {
    return wallOffset + Math.floorDiv(nanos(), MILLI);
  }

  /** Sets the time of day, as an operator or a time server might. No time passes. */
  public void setWall(String instant) {
    wallOffset += OffsetDateTime.parse(instant).toInstant().toEpochMilli() - wallMillis();
  }

  public void advance(long nanos) {
    now.addAndGet(nanos);
  }
}
