package dev.weir.agent.thread;

import dev.weir.limit.Clock;
import java.util.concurrent.TimeUnit;

/** Lets something happen at once, and then after pauses that double from the least to the most. */
public final class Interval {
  private final long leastMillis;
  private final long mostMillis;
  private final Clock clock;
  private long millis;
  private long since;

  public Interval(long millis, Clock clock) {
    this(millis, millis, clock);
  }

  public Interval(long leastMillis, long mostMillis, Clock clock) {
    this.leastMillis = leastMillis;
    this.mostMillis = mostMillis;
    this.clock = clock;
    since = clock.nanos();
  }

  /** Tells whether the pause is over, and then starts the next. */
  public boolean tick() {
    boolean isOver = isOver();
    if (isOver) {
      pause();
    }
    return isOver;
  }

  public boolean isOver() {
    return elapsedMillis() >= millis;
  }

  /** Starts the next pause. One that comes long after the last is short again. */
  public void pause() {
    boolean isFirst = millis == 0 || elapsedMillis() > 2 * mostMillis;
    millis = isFirst ? leastMillis : Math.min(2 * millis, mostMillis);
    since = clock.nanos();
  }

  public void shorten() {
    millis = Math.min(millis, leastMillis);
  }

  public long millis() {
    return millis;
  }

  private long elapsedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(clock.nanos() - since);
  }
}
