package dev.weir.limit.lockout;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.StampedLock;

/**
 * The lock of one stripe, which has room beside it for one check that needs no row.
 *
 * <p>Most logins answer to a single key that has nothing against it. To note that key here costs
 * far less than to make a row for it. Such a lone check writes its key and then looks for a row,
 * while whoever holds the lock makes a row and then reads the key, so at least one sees the other.
 *
 * <p>A thread waits for it on a monitor, and never parks. Before Java 24 a virtual thread that
 * parks gives up its carrier, and may never get one back while others wait for it inside a monitor,
 * be that Weir's or the host's. A thread that keeps its carrier can always finish and unlock.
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

  /** How many threads have given up spinning. Written under this object's monitor. */
  private volatile int waiters;

  /** The lock is held for about a microsecond, and to wake a parked thread takes far longer. */
  void lock() {
    for (int spin = 0; spin < SPINS && isWriteLocked(); spin++) {
      Thread.onSpinWait();
    }
    if (tryWriteLock() == 0) {
      await();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The monitor makes it atomic.
  private synchronized void await() {
    boolean interrupted = false;
    waiters++;
    while (tryWriteLock() == 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    waiters--;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** No wake-up is lost: a waiter counts itself and then tries, and this unlocks and then looks. */
  void unlock() {
    tryUnlockWrite();
    if (waiters > 0) {
      synchronized (this) {
        notify();
      }
    }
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
