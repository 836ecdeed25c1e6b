package dev.weir.limit.lockout;

/**
 * The numbers of one counter.
 *
 * @param free the failures, or strikes, that start a wait
 * @param periodNanos a window's length; for strikes the longest wait, in which one of them fades
 * @param waitNanos the first wait
 * @param mostAtOnce the most strikes that one failure can cost
 */
record Rule(int free, long periodNanos, long waitNanos, int mostAtOnce, int mostCredit) {
  Rule(int free, long periodNanos, long waitNanos) {
    this(free, periodNanos, waitNanos, 1, 0);
  }

  /** The failures that a key has left while nothing is counted against it. */
  int mostFailures() {
    return mostAtOnce == 1 ? free : (free + mostAtOnce - 1) / mostAtOnce;
  }
}
