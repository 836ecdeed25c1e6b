package dev.weir.agent.cluster;

import dev.weir.limit.Clock;

/**
 * Translates between this process's monotonic clock and the server's, in whose microseconds all
 * events are dated. No replica's wall clock is read.
 */
final class ServerTime {
  private static final long NANOS_PER_MICRO = 1000;

  private final Clock clock;

  /** The server's clock less the local one, in nanoseconds. */
  private long offset;

  ServerTime(Clock clock) {
    this.clock = clock;
  }

  /**
   * Takes a reading that the server made between {@code askedAt} and now. The offset moves only as
   * far as the reading proves it wrong, so a slow answer does not spoil what a quick one showed.
   */
  void observe(long askedAt, long serverMicros) {
    long reading = serverMicros * NANOS_PER_MICRO;
    long least = reading - clock.nanos();
    long most = reading - askedAt;
    if (offset - least < 0) {
      offset = least;
    } else if (offset - most > 0) {
      offset = most;
    }
  }

  long toServer(long localNanos) {
    return (localNanos + offset) / NANOS_PER_MICRO;
  }

  /** Never later than now. */
  long toLocal(long serverMicros) {
    long now = clock.nanos();
    return now - Math.max(0, now + offset - serverMicros * NANOS_PER_MICRO);
  }
}
