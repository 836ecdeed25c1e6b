package dev.weir.limit;

import dev.weir.limit.Change.Kind;
import java.util.concurrent.TimeUnit;

/**
 * A key has some free strikes. The failure that uses them up starts a wait, and each further one a
 * wait four times as long, up to the longest. One strike fades per longest wait.
 *
 * <p>An entry's value is its strikes at its time, in millionths; below zero it is credit. A count
 * of one marks an account that has signed in.
 *
 * @param mostAtOnce the most strikes that one failure can cost
 */
record Strikes(int free, int mostAtOnce, int mostCredit, long firstWaitNanos, long longestWaitNanos)
    implements Rule.Level {
  private static final long STRIKE = 1_000_000;

  /** Replicas share hundredths of a strike. */
  private static final long LEVEL = STRIKE / 100;

  private static final int GROWTH = 4;

  /** Past this many waits, a guesser could only put the owner's recovery further off. */
  private static final int FEWEST_STEPS = 4;

  /** As long as the places that earned it stay familiar. */
  private static final long CREDIT_NANOS = TimeUnit.DAYS.toNanos(30);

  @Override
  public void age(Entry entry, long now) {
    if (entry.value < 0 ? now - entry.time >= CREDIT_NANOS : faded(entry, now) == 0) {
      entry.value = 0;
      entry.count = 0;
    }
  }

  /** Much credit is an office's or a carrier's, and is as worth keeping as many strikes. */
  @Override
  public int rank(Entry entry) {
    return entry.count > 0
        ? RANKS - 1
        : (int) Math.min(2, 3 * Math.abs(entry.value) / (free * STRIKE));
  }

  @Override
  public int left(Entry entry, long now) {
    return (int) Math.max(1, (mostAtOnce - 1 - over(faded(entry, now))) / mostAtOnce);
  }

  @Override
  public int mostLeft() {
    return (free + mostAtOnce - 1) / mostAtOnce;
  }

  @Override
  public long fail(Entry entry, long at, long strikes) {
    return set(entry, at, faded(entry, at) + strikes * STRIKE);
  }

  /** While the key is still out of strikes, a level would start its wait afresh elsewhere. */
  @Override
  public boolean forgive(Entry entry, long at, long strikes) {
    return set(entry, at, faded(entry, at) - strikes * STRIKE) == 0;
  }

  @Override
  public long level(Entry entry) {
    return (entry.value + mostCredit * STRIKE + LEVEL / 2) / LEVEL;
  }

  @Override
  public long merge(Entry entry, Kind kind, long at, long level) {
    long theirs = level * LEVEL - mostCredit * STRIKE;
    if (entry.isEmpty() || at - entry.time >= 0) {
      boolean lower = kind == Kind.RAISE && !entry.isEmpty() && theirs < faded(entry, at);
      return set(entry, at, lower ? faded(entry, at) : theirs);
    }
    long theirsNow = fade(theirs, entry.time - at);
    return kind == Kind.RAISE && theirsNow > entry.value ? set(entry, entry.time, theirsNow) : 0;
  }

  /** Returns the wait that so many strikes are worth. Too few end any that is under way. */
  private long set(Entry entry, long at, long value) {
    entry.value = Math.max(-mostCredit * STRIKE, value);
    entry.time = at;
    long over = over(entry.value);
    if (over < 0) {
      entry.attachment = null;
      return 0;
    }
    long wait = firstWaitNanos;
    int steps = 0;
    for (; wait < longestWaitNanos && steps < over; steps++) {
      wait = Math.min(GROWTH * wait, longestWaitNanos);
    }
    if (wait >= longestWaitNanos) {
      entry.value = Math.min(entry.value, (free + Math.max(FEWEST_STEPS, steps)) * STRIKE);
    }
    return wait;
  }

  private long over(long value) {
    return (long) Math.rint((double) value / STRIKE) - free;
  }

  private long faded(Entry entry, long now) {
    return fade(entry.value, now - entry.time);
  }

  private long fade(long value, long nanos) {
    if (value <= 0 || nanos <= 0) {
      return value;
    }
    return Math.max(0, value - Math.round((double) nanos / longestWaitNanos * STRIKE));
  }
}
