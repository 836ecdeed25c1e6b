package dev.weir.agent.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weir.limit.Clock;

/** A pause that doubles each time it is taken, from a second up to a bound. */
final class Backoff {
  private static final long LEAST_MILLIS = 1000;

  private final long mostMillis;
  private final Clock clock;
  private long millis;
  private long since;

  Backoff(long mostMillis, Clock clock) {
    this.mostMillis = mostMillis;
    this.clock = clock;
    since = clock.nanos();
  }

  boolean isOver() {
    return elapsedMillis() >= millis;
  }

  /** Starts the next pause. One that comes long after the last is short again. */
  void pause() {
    boolean isFirst = millis == 0 || elapsedMillis() > 2 * mostMillis;
    millis = isFirst ? LEAST_MILLIS : Math.min(2 * millis, mostMillis);
    since = clock.nanos();
  }

  void shorten() {
    millis = Math.min(millis, LEAST_MILLIS);
  }

  long millis() {
    return millis;
  }

  private long elapsedMillis() {
    return NANOSECONDS.toMillis(clock.nanos() - since);
  }
}
