package dev.weir.limit.lockout;

/**
 * A key has some free strikes. The failure that uses them up starts a wait, and each further one a
 * wait four times as long, up to the longest. One strike fades per longest wait.
 */
final class Strikes extends Tally {
  private static final long STRIKE = 1_000_000;

  /** Replicas share hundredths of a strike. */
  private static final long SHARED_UNIT = STRIKE / 100;

  private static final int GROWTH = 4;

  /** Past this many waits, a guesser could only put the owner's recovery further off. */
  private static final int FEWEST_STEPS = 4;

  /** In millionths of a strike, as it stood at {@link #at}. Below zero it is credit. */
  private long level;

  long at;

  /** Adds strikes or takes some back, and returns the wait that they are worth now, or zero. */
  long add(Rule rule, long now, long strikes) {
    long before = faded(rule, level, now - at);
    // The first wait is the shortest, even if its failure costs two strikes.
    long most = over(rule, before) < 0 ? rule.free() * STRIKE : Long.MAX_VALUE;
    return set(rule, now, Math.min(before + strikes * STRIKE, most));
  }

  /** The level as replicas share it, which is never negative. */
  long sharedLevel(Rule rule) {
    return (level + rule.mostCredit() * STRIKE + SHARED_UNIT / 2) / SHARED_UNIT;
  }

  /**
   * Takes another replica's level, and returns the wait that goes with it, or zero.
   *
   * @param onlyRaises whether that replica counted a failure, which lowers no level here
   */
  long merge(Rule rule, long theirTime, long sharedLevel, boolean onlyRaises) {
    long theirs = sharedLevel * SHARED_UNIT - rule.mostCredit() * STRIKE;
    if (isEmpty()) {
      return set(rule, theirTime, theirs);
    } else if (theirTime - at >= 0) {
      long own = faded(rule, level, theirTime - at);
      return set(rule, theirTime, onlyRaises ? Math.max(own, theirs) : theirs);
    }
    long theirsSince = faded(rule, theirs, at - theirTime);
    return onlyRaises && theirsSince > level ? set(rule, at, theirsSince) : 0;
  }

  /** Too few strikes for a wait end any that is under way. */
  private long set(Rule rule, long time, long value) {
    level = Math.max(-rule.mostCredit() * STRIKE, value);
    at = time;
    long over = over(rule, level);
    if (over < 0) {
      wait = null;
      return 0;
    }
    long nanos = rule.waitNanos();
    int steps = 0;
    for (; nanos < rule.periodNanos() && steps < over; steps++) {
      nanos = Math.min(GROWTH * nanos, rule.periodNanos());
    }
    if (nanos >= rule.periodNanos()) {
      level = Math.min(level, (rule.free() + Math.max(FEWEST_STEPS, steps)) * STRIKE);
    }
    return nanos;
  }

  boolean hasCreditAbove(int strikes) {
    return level + strikes * STRIKE < 0;
  }

  boolean isCredit() {
    return level < 0;
  }

  @Override
  void age(Rule rule, long now) {
    super.age(rule, now);
    if (isCredit() ? now - at >= Rules.MONTH : faded(rule, level, now - at) == 0) {
      level = 0;
    }
  }

  @Override
  void forgetFailures(long upTo, boolean all) {
    if (!isCredit() && (all || upTo - at >= 0)) {
      level = 0;
    }
  }

  @Override
  int failuresLeft(Rule rule, long now) {
    long strikesLeft = -over(rule, faded(rule, level, now - at));
    return (int) Math.max(1, (strikesLeft + rule.mostAtOnce() - 1) / rule.mostAtOnce());
  }

  /** Much credit is an office's or a carrier's, and is as worth keeping as many strikes. */
  @Override
  int size() {
    return (int) (Math.abs(level) / STRIKE);
  }

  @Override
  boolean isEmpty() {
    return level == 0;
  }

  private static long over(Rule rule, long level) {
    return (long) Math.rint((double) level / STRIKE) - rule.free();
  }

  private static long faded(Rule rule, long level, long nanos) {
    if (level <= 0 || nanos <= 0) {
      return level;
    }
    return Math.max(0, level - Math.round((double) nanos / rule.periodNanos() * STRIKE));
  }
}
