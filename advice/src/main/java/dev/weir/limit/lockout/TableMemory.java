package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Row.LOWEST;
import static dev.weir.limit.lockout.Row.WAITING;

import dev.weir.limit.HeapShare;

/**
 * The bytes that the stripes of one {@link RowTable} take, and may take of the {@link HeapShare}.
 *
 * @param rowBytes what a row takes with its slot and its usual tallies, but for its weight
 */
record TableMemory(HeapShare.Part heap, int rowBytes, int stripes) {
  /** A wait, with its caller and a name of ordinary length. */
  private static final int WAIT_BYTES = 112;

  /** A stripe tells the heap share only of larger changes, since all threads would meet there. */
  private static final int UNREPORTED_BYTES = 2048;

  long bytesOf(Stripe stripe) {
    return (long) rowBytes * stripe.count(LOWEST, WAITING)
        + (long) WAIT_BYTES * stripe.count(WAITING, WAITING)
        + Long.BYTES * stripe.weight;
  }

  long stripeAllowance() {
    return heap.allowance() / stripes;
  }

  /** How many rows with so many failures each fit into a quarter of a stripe's allowance. */
  long affordableSharedRows(int failures) {
    return stripeAllowance() / 4 / (rowBytes + 2L * Long.BYTES * failures);
  }

  /** Whether a stripe may not hold so many bytes, which the heap share then notes as a shortage. */
  boolean exceedsAllowance(long bytes) {
    boolean exceeds = bytes > stripeAllowance();
    if (exceeds) {
      heap.noteShortage();
    }
    return exceeds;
  }

  void reportLargeChange(Stripe stripe) {
    report(stripe, UNREPORTED_BYTES);
  }

  void reportAnyChange(Stripe stripe) {
    report(stripe, 1);
  }

  private void report(Stripe stripe, int leastChange) {
    long change = bytesOf(stripe) - stripe.reportedBytes;
    if (Math.abs(change) >= leastChange) {
      stripe.reportedBytes += change;
      heap.add(change);
    }
  }
}
