package dev.weir.limit;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.StampedLock;

/**
 * The lock of one stripe, which has room beside it for one check that needs no row.
 *
 * <p>Most logins answer to a single key that has nothing against it. To note that key here costs
 * far less than to make a row for it. Such a lone check writes its key and then looks for a row,
 * while whoever holds the lock makes a row and then reads the key, so at least one sees the other.
 */
@SuppressWarnings("serial") // It extends the lock so that both are in one line of the cache.
final class StripeLock extends StampedLock {
  private static final AtomicLongFieldUpdater<StripeLock> LONE_KEY =
      AtomicLongFieldUpdater.newUpdater(StripeLock.class, "loneKey");

  private static final int SPINS = 1024;

  /** The key of the lone check, or zero. */
  volatile long loneKey;

  // Only the lone check writes these figures, which spares it two atomic updates.
  long loneChecks;
  long familiarSuccesses;
  long strangersSuccesses;

  /** The lock is held for about a microsecond, and to wake a parked thread takes far longer. */
  void lock() {
    for (int spin = 0; spin < SPINS && isWriteLocked(); spin++) {
      Thread.onSpinWait();
    }
    writeLock();
  }

  boolean tryCheckAlone(RowTable<?> table, long key) {
    if (!LONE_KEY.compareAndSet(this, 0, key)) {
      return false;
    } else if (!hasNoRow(table, key)) {
      loneKey = 0;
      return false;
    }
    loneChecks++;
    return true;
  }

  void countSuccess(boolean familiar) {
    familiarSuccesses += familiar ? 1 : 0;
    strangersSuccesses += familiar ? 0 : 1;
  }

  /** False also if the lock is held, since the answer cannot be known then. */
  boolean hasNoRow(RowTable<?> table, long key) {
    long stamp = tryOptimisticRead();
    return table.hasNothingOn(key) && validate(stamp);
  }
}
