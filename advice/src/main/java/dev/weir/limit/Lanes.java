package dev.weir.limit;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Slots for callers that have no failures: the common login takes one with a single
 * compare-and-set, and never meets a lock, the clock or the table.
 *
 * <p>A caller maps to one cell in each lane, and a thread keeps to one lane, so threads seldom
 * share a cache line. No more lanes are used than {@code maxAttempts}, so lanes alone cannot admit
 * too many. A cell holds its caller's hash, which lets the ledger count one caller's cells exactly.
 * Whoever finds the cell taken asks the ledger instead: a collision costs time, never a slot.
 */
final class Lanes {
  static final int NONE = -1;

  /** The ledger reads a cell of each lane for a caller with failures, so they are few. */
  private static final int LANES = 8;

  private static final int CELLS_PER_LANE = 64;
  private static final long FREE = 0;

  private final AtomicLongArray cells = new AtomicLongArray(LANES * CELLS_PER_LANE);

  int claim(long hash, int maxAttempts) {
    int lane = (int) Thread.currentThread().getId() & (LANES - 1);
    int cell = cell(lane < maxAttempts ? lane : 0, hash);
    return cells.compareAndSet(cell, FREE, mark(hash)) ? cell : NONE;
  }

  /**
   * There is no fence, as that would double the cost of a slot: a waiter that joins its line at
   * this very moment may be overlooked, and the next verdict or sweep serves it.
   */
  void release(int cell) {
    cells.setOpaque(cell, FREE);
  }

  int heldBy(long hash) {
    int held = 0;
    for (int lane = 0; lane < LANES; lane++) {
      if (cells.get(cell(lane, hash)) == mark(hash)) {
        held++;
      }
    }
    return held;
  }

  private static int cell(int lane, long hash) {
    return lane * CELLS_PER_LANE + ((int) (hash >>> 32) & (CELLS_PER_LANE - 1));
  }

  private static long mark(long hash) {
    return hash | 1;
  }
}
