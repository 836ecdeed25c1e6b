package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The right to have one check under way, in each row that a login answers to.
 *
 * <p>A row admits a check while it has fewer under way than failures left. The {@link Guard} tests
 * every row and takes the permit under one set of locks, and counts the verdict and gives the
 * permit back under another. So however logins overlap, no more wrong ones are checked than in
 * turn.
 */
final class Permit {
  private static final Counter[] COUNTERS = Counter.values();

  private final @Nullable Row[] rows = new Row[COUNTERS.length];

  /** A row that has been closed may become another key's, so its key is kept here. */
  private final long[] keys = new long[COUNTERS.length];

  /** A bit for each counter that has a row here. */
  private int counters;

  /** The longest wait of those rows, since waiting as long as a refusal says must be enough. */
  long waitNanos;

  /** Whether a row has no room for another check. */
  boolean busy;

  /** The counter with the longest wait, or else one that has no room. */
  Counter stoppedBy = Counter.BURST;

  /** The least that any row has left, and the most checks that any has under way. */
  int failuresLeft;

  int checksAhead;

  /** Collects every wait for an operator, if it is not null. */
  @Nullable List<Wait> waits;

  /** The logins that hold it. Identical logins are one guess, and share a permit. */
  int holders;

  long sharedAs;
  long stripes;

  /** The number of the last unlock before it was taken. */
  private int takenAfter;

  /** The permit of the login around this one, whose room this one may use. */
  private @Nullable Permit lender;

  private boolean lent;

  /** An inner login that waited for the permit of the one around it would wait in vain. */
  void begin(@Nullable Permit outer) {
    counters = 0;
    waitNanos = 0;
    busy = false;
    failuresLeft = Integer.MAX_VALUE;
    checksAhead = 0;
    lender = outer == null || outer.lent || outer.holders == 0 ? null : outer;
  }

  /** Makes the row a part of this permit, whatever it has left. */
  @SuppressWarnings("EnumOrdinal") // The index is never stored or sent.
  void include(Counter counter, Row row) {
    rows[counter.ordinal()] = row;
    keys[counter.ordinal()] = row.key;
    counters |= 1 << counter.ordinal();
  }

  @SuppressWarnings("EnumOrdinal") // The index is never stored or sent.
  @Nullable Row rowOf(Counter counter) {
    return (counters & 1 << counter.ordinal()) == 0 ? null : rows[counter.ordinal()];
  }

  /** The key of the counter's row, if it has one. An overflow row's is not the login's own. */
  @SuppressWarnings("EnumOrdinal") // The index is never stored or sent.
  long keyOf(Counter counter, long own) {
    return rowOf(counter) == null ? own : keys[counter.ordinal()];
  }

  /** Forgets the rows of an earlier try, since a login may be admitted without any. */
  void clear() {
    counters = 0;
  }

  /** The row's checks, but for that of the login around this one. */
  int othersIn(Counter counter, Row row) {
    return Math.max(0, row.inFlight(counter) - (isLent(counter, row) ? 1 : 0));
  }

  boolean hasRoom(Counter counter, Row row, int left) {
    return row.inFlight(counter) < left || isLent(counter, row);
  }

  private boolean isLent(Counter counter, Row row) {
    return lender != null && lender.rowOf(counter) == row;
  }

  /** Includes a row that must have room. */
  void require(Counter counter, Row row, int left) {
    include(counter, row);
    failuresLeft = Math.min(failuresLeft, left);
    checksAhead = Math.max(checksAhead, row.inFlight(counter));
    if (!hasRoom(counter, row, left)) {
      queueFor(counter);
    }
  }

  void queueFor(Counter counter) {
    busy = true;
    stoppedBy = waitNanos > 0 ? stoppedBy : counter;
  }

  void refuse(Counter counter, Wait wait, long now) {
    failuresLeft = 0;
    if (waits != null) {
      waits.add(wait.asOf(now));
    }
    if (wait.remaining(now) > waitNanos) {
      waitNanos = wait.remaining(now);
      stoppedBy = counter;
    }
  }

  /** A permit for the same rows that several logins can hold, since none of them will reuse it. */
  Permit copy() {
    Permit copy = new Permit();
    System.arraycopy(rows, 0, copy.rows, 0, rows.length);
    copy.counters = counters;
    copy.lender = lender;
    return copy;
  }

  @SuppressWarnings("NullAway") // Each counter that has a bit has a row.
  void take(long stripes, int lastUnlock) {
    this.stripes = stripes;
    takenAfter = lastUnlock;
    holders = 1;
    lent = false;
    if (lender != null) {
      lender.lent = true;
    }
    for (int left = counters; left != 0; left &= left - 1) {
      int index = Integer.numberOfTrailingZeros(left);
      rows[index].addInFlight(COUNTERS[index], 1);
    }
  }

  /**
   * Closes the rows, and gives them their room back if it was taken.
   *
   * @param failed whether a failure has used up the room that it may have borrowed
   */
  @SuppressWarnings("NullAway") // Each counter that has a bit has a row.
  void close(boolean wasTaken, boolean failed, long now) {
    if (wasTaken && lender != null) {
      lender.lent = failed;
    }
    for (int left = counters; left != 0; left &= left - 1) {
      int index = Integer.numberOfTrailingZeros(left);
      Row row = rows[index];
      // A row whose permits were taken back may have become another key's since.
      if (!wasTaken || row.revokedBy <= takenAfter) {
        row.addInFlight(COUNTERS[index], wasTaken ? -1 : 0);
        // A verdict closes the rows that it changes, so only the last check need look again.
        if (!row.hasChecks()) {
          row.close(now);
        }
      }
    }
  }
}
