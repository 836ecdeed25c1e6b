package dev.weir.agent.state;

import dev.weir.limit.Clock;

/**
 * Translates between this process's monotonic clock and one that other processes can read too, in
 * whose microseconds stored changes are dated. That is Redis' clock, or else the wall clock.
 */
public final class SharedTime {
  private static final long NANOS_PER_MICRO = 1000;

  private final Clock clock;

  /** The shared clock less the local one, in nanoseconds. */
  private long offset;

  public SharedTime(Clock clock) {
    this.clock = clock;
  }

  /**
   * Takes a reading that was made between {@code askedAt} and now. The offset moves only as far as
   * the reading proves it wrong, so a slow answer does not spoil what a quick one showed.
   */
  public void observe(long askedAt, long sharedMicros) {
    long reading = sharedMicros * NANOS_PER_MICRO;
    long least = reading - clock.nanos();
    long most = reading - askedAt;
    if (offset - least < 0) {
      offset = least;
    } else if (offset - most > 0) {
      offset = most;
    }
  }

  public long toShared(long localNanos) {
    return (localNanos + offset) / NANOS_PER_MICRO;
  }

  /** Never later than now, so a clock that was set back keeps nothing alive for longer. */
  public long toLocal(long sharedMicros) {
    long now = clock.nanos();
    return now - Math.max(0, now + offset - sharedMicros * NANOS_PER_MICRO);
  }
}
