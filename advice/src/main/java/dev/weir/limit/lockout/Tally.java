package dev.weir.limit.lockout;

import org.jspecify.annotations.Nullable;

/** What one counter holds against one key: some failures, and the wait that they have started. */
abstract sealed class Tally permits Window, Strikes {
  @Nullable Wait wait;

  /** Null if nothing is left of the tally by now, so that a row need not keep it. */
  static <T extends Tally> @Nullable T aged(@Nullable T tally, Rule rule, long now) {
    if (tally != null) {
      tally.age(rule, now);
    }
    return tally == null || (tally.wait == null && tally.isEmpty()) ? null : tally;
  }

  static boolean isWaiting(@Nullable Tally tally) {
    return waitOf(tally) != null;
  }

  static @Nullable Wait waitOf(@Nullable Tally tally) {
    return tally == null ? null : tally.wait;
  }

  /** Forgets what has run out. */
  void age(Rule rule, long now) {
    if (wait != null && wait.remaining(now) == 0) {
      wait = null;
    }
  }

  /** Forgets what dates from no later than {@code upTo}, and tells whether that ended a wait. */
  final boolean forget(long upTo) {
    boolean endsWait = wait != null && upTo - wait.since() >= 0;
    if (endsWait) {
      wait = null;
    }
    if (wait == null) {
      forgetFailures(upTo, endsWait);
    }
    return endsWait;
  }

  abstract void forgetFailures(long upTo, boolean all);

  /** How many more failures may be checked before one starts a wait; at least one. */
  abstract int failuresLeft(Rule rule, long now);

  /** Its failures, or its whole strikes or credit. */
  abstract int size();

  abstract boolean isEmpty();
}
