package dev.weir.limit.budget;

import java.util.concurrent.TimeUnit;

/**
 * The numbers of a budget, and what they make of a window that opened {@code age} nanoseconds ago
 * and has had so many calls.
 *
 * <p>A token bucket is such a window too. It opens when a call finds the bucket full, its calls
 * come back at an even pace from then on, and it ends when all are back. So in both kinds, a call
 * only adds one to a count.
 *
 * @param steady whether it is a token bucket
 * @param resistsFloods whether a full table drops other windows before those that are spent, and a
 *     flood of refusals may be told waits that are a moment too long
 */
public record BudgetRule(
    int maxCalls, long windowNanos, int maxEntries, boolean steady, boolean resistsFloods) {
  /** From this length on, it matters if a window is lost to a restart or to a flood. */
  public static final long LASTING_NANOS = TimeUnit.HOURS.toNanos(1);

  /** The age at which the window ends. */
  long length(int calls) {
    return steady ? timeToRefill(calls) : windowNanos;
  }

  boolean hasEnded(long age, int calls) {
    return calls == 0 || age >= length(calls);
  }

  /** Zero if an open window admits another call. */
  long waitFor(long age, int calls) {
    return calls < maxCalls ? 0 : Math.max(0, length(calls + 1 - maxCalls) - age);
  }

  /** The calls that have not come back. */
  int used(long age, int calls) {
    return steady ? (int) Math.max(0, calls - refilledIn(age)) : calls;
  }

  /** An emptied bucket gains a call in a moment, so it is taken as spent until it is half full. */
  boolean isSpent(long age, int calls) {
    return used(age, calls) > (steady ? maxCalls / 2 : maxCalls - 1);
  }

  /**
   * The most that costs, and calls admitted elsewhere, can use. A bucket goes into debt, or else
   * replicas would each admit every call that comes back. A window counts all, since its key may
   * have a larger plan.
   */
  int ceiling() {
    return steady ? 2 * maxCalls : Integer.MAX_VALUE - 1;
  }

  long refilledIn(long nanos) {
    return (long) ((double) nanos * maxCalls / windowNanos);
  }

  /** In floating point, since the product can overflow a long. */
  private long timeToRefill(int calls) {
    return (long) Math.ceil((double) calls * windowNanos / maxCalls);
  }
}
