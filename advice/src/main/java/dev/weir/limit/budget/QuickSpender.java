package dev.weir.limit.budget;

import static dev.weir.limit.budget.WindowRing.ABSENT;
import static dev.weir.limit.budget.WindowRing.UNDECIDED;

import dev.weir.limit.Clock;

/**
 * Spends a call in an open window without the lock, and by the cheap clock where that cannot change
 * the answer. The precise one would be a third of a call's time, and few calls are near a limit.
 */
final class QuickSpender {
  /** Many times what {@link Clock#recentNanos} lags by. */
  private static final long MOST_LAG_NANOS = 2_000_000_000;

  /** A refusal by that clock has a wider margin, since a wrong one would hit the innocent. */
  private static final long LONG_WAIT_NANOS = 5 * MOST_LAG_NANOS;

  /** So many refusals, while that clock stands at one reading, are a flood. */
  private static final int FLOOD = 100;

  /** Threads race for these two, which only decide what clock is read. */
  private long lastTick;

  private int refusalsInTick;

  /** Returns what {@link WindowRing#spend} does. */
  long spend(WindowRing ring, BudgetRule rule, long key, Clock clock) {
    long number = ring.find(key);
    if (number == ABSENT) {
      return UNDECIDED;
    }
    long lately = clock.recentNanos();
    int calls = ring.calls(number);
    long age = lately - ring.start(number);
    boolean isFarFromChange =
        calls < rule.maxCalls()
            ? !rule.hasEnded(age + MOST_LAG_NANOS, calls)
            : rule.resistsFloods()
                && rule.waitFor(age + LONG_WAIT_NANOS, calls) > 0
                && isFlooded(lately);
    long wait = isFarFromChange ? ring.spend(number, key, lately, rule) : UNDECIDED;
    return wait == 0 || wait > LONG_WAIT_NANOS
        ? wait
        : ring.spend(number, key, clock.nanos(), rule);
  }

  /** An idle process may be frozen for minutes, and wakes up with a clock that is not recent. */
  private boolean isFlooded(long tick) {
    if (tick != lastTick) {
      lastTick = tick;
      refusalsInTick = 0;
    }
    return refusalsInTick >= FLOOD || ++refusalsInTick == FLOOD;
  }
}
