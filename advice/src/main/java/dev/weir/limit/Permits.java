package dev.weir.limit;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.StampedLock;

/**
 * Counts the calls that are under way for each key, and admits another only below a limit. Calls
 * that are identical can share one permit. Only keys with a permit out take memory.
 *
 * <p>Keys are {@link Digest}s. A permit comes with a ticket, which tells it from the permits of the
 * same key that were revoked before it.
 *
 * <p>Each stripe has one seat that a call can take without the lock, while the stripe's map is
 * empty. That call writes the seat and then reads whether the map is in use, while one under the
 * lock writes that and then reads the seat, so at least one sees the other.
 */
public final class Permits {
  /** In place of a ticket: no permit was free. */
  public static final int NONE = 0;

  /** In place of a fingerprint: the call shares its permit with no other. */
  public static final long UNSHARED = 0;

  /** The ticket of a stripe's seat. All others are odd. */
  private static final int SEAT = 2;

  /** Enough that a server's busy threads seldom meet. */
  private static final int STRIPES = 64;

  private final Stripe[] stripes = new Stripe[STRIPES];

  public Permits() {
    for (int i = 0; i < STRIPES; i++) {
      stripes[i] = new Stripe();
    }
  }

  /**
   * Returns a ticket, or {@link #NONE}.
   *
   * @param limit at least one
   * @param fingerprint the same for identical calls, or {@link #UNSHARED}
   */
  public int tryAcquire(long key, long fingerprint, int limit) {
    Stripe stripe = stripeOf(key);
    return stripe.takeSeat(key, fingerprint) ? SEAT : tryAcquire(stripe, key, fingerprint, limit);
  }

  private static int tryAcquire(Stripe stripe, long key, long fingerprint, int limit) {
    long stamp = stripe.lock.writeLock();
    try {
      stripe.inUse = true;
      return stripe.tryAcquire(key, fingerprint, limit);
    } finally {
      stripe.inUse = stripe.size > 0;
      stripe.lock.unlockWrite(stamp);
    }
  }

  /** Once for each ticket, with the key and fingerprint that it was given for. */
  public void release(long key, long fingerprint, int ticket) {
    Stripe stripe = stripeOf(key);
    if (ticket == SEAT) {
      stripe.freeSeat();
      return;
    }
    long stamp = stripe.lock.writeLock();
    try {
      stripe.release(key, fingerprint, ticket);
    } finally {
      stripe.inUse = stripe.size > 0;
      stripe.lock.unlockWrite(stamp);
    }
  }

  /** Takes back a key's permits while their calls go on, and tells whether it had any. */
  public boolean revoke(long key) {
    Stripe stripe = stripeOf(key);
    long stamp = stripe.lock.writeLock();
    try {
      int cell = stripe.cellOf(key);
      int held = stripe.count(cell);
      if (held > 0) {
        stripe.remove(cell);
      }
      return stripe.revokeSeat(key | 1) || held > 0;
    } finally {
      stripe.inUse = stripe.size > 0;
      stripe.lock.unlockWrite(stamp);
    }
  }

  public void revokeAll() {
    for (Stripe stripe : stripes) {
      long stamp = stripe.lock.writeLock();
      Arrays.fill(stripe.cells, 0);
      stripe.size = 0;
      stripe.inUse = false;
      stripe.revokeSeat(stripe.holder);
      stripe.lock.unlockWrite(stamp);
    }
  }

  /** The keys that have a permit out, plus the fingerprints that share them. */
  public int size() {
    int size = 0;
    for (Stripe stripe : stripes) {
      long stamp = stripe.lock.readLock();
      size += stripe.size + (int) (stripe.holder & 1);
      stripe.lock.unlockRead(stamp);
    }
    return size;
  }

  private Stripe stripeOf(long key) {
    return stripes[(int) (key >>> 32) & (STRIPES - 1)];
  }

  /** An open-addressed map. A cell is two longs: a key, and then its ticket beside its count. */
  private static final class Stripe {
    private static final int MIN_LENGTH = 16;

    /** Odd, so that each ticket of a key gives its fingerprints other cells. */
    private static final long TICKET_SPREAD = 0x9e37_79b9_7f4a_7c15L;

    /** In place of a holder, whose mark is odd: the call goes on, but its permit was taken back. */
    private static final long REVOKED = 2;

    private static final AtomicLongFieldUpdater<Stripe> HOLDER =
        AtomicLongFieldUpdater.newUpdater(Stripe.class, "holder");

    /** The key that has the stripe's seat, made odd; or zero. */
    volatile long holder;

    private long holdersFingerprint;

    /** Whether the map has a key, or is about to. */
    volatile boolean inUse;

    final StampedLock lock = new StampedLock();
    long[] cells = new long[MIN_LENGTH];
    int size;
    private int lastTicket = 1;

    boolean takeSeat(long key, long fingerprint) {
      if (inUse || !HOLDER.compareAndSet(this, 0, key | 1)) {
        return false;
      }
      holdersFingerprint = fingerprint;
      if (inUse) {
        freeSeat();
        return false;
      }
      return true;
    }

    void freeSeat() {
      holdersFingerprint = UNSHARED;
      holder = 0;
    }

    boolean revokeSeat(long mark) {
      return mark != 0 && mark != REVOKED && HOLDER.compareAndSet(this, mark, REVOKED);
    }

    int tryAcquire(long key, long fingerprint, int limit) {
      if (4 * (size + 2) > cells.length) {
        resize(2 * cells.length);
      }
      int cell = cellOf(key);
      int held = count(cell);
      // Tickets are odd, so none is NONE.
      int ticket = held == 0 ? (lastTicket += 2) : ticket(cell);
      if (held > 0 && fingerprint != UNSHARED) {
        int shared = cellOf(sharedKey(key, fingerprint, ticket));
        if (count(shared) > 0) {
          cells[shared + 1]++;
          return ticket;
        }
      }
      // One that is identical to the seat's holder is no further guess, but may outlast it.
      boolean isSeated = holder == (key | 1);
      long seated = isSeated ? holdersFingerprint : UNSHARED;
      boolean seatIsInMap = seated != UNSHARED && count(cellOf(sharedKey(key, seated, ticket))) > 0;
      if ((seated == UNSHARED || seated != fingerprint)
          && held + (isSeated && !seatIsInMap ? 1 : 0) >= limit) {
        return NONE;
      }
      increment(cell, key, ticket);
      if (fingerprint != UNSHARED) {
        long sharedKey = sharedKey(key, fingerprint, ticket);
        increment(cellOf(sharedKey), sharedKey, ticket);
      }
      return ticket;
    }

    void release(long key, long fingerprint, int ticket) {
      if (fingerprint == UNSHARED || decrement(sharedKey(key, fingerprint, ticket), ticket)) {
        decrement(key, ticket);
      }
      if (size == 0 && cells.length > 4 * MIN_LENGTH) {
        cells = new long[MIN_LENGTH];
      }
    }

    private static long sharedKey(long key, long fingerprint, int ticket) {
      return (key ^ fingerprint) + ticket * TICKET_SPREAD;
    }

    private void increment(int cell, long key, int ticket) {
      if (count(cell) == 0) {
        cells[cell] = key;
        cells[cell + 1] = (long) ticket << 32;
        size++;
      }
      cells[cell + 1]++;
    }

    /** Tells whether that was the last holder. */
    private boolean decrement(long key, int ticket) {
      int cell = cellOf(key);
      if (count(cell) == 0 || ticket(cell) != ticket || (int) --cells[cell + 1] > 0) {
        return false;
      }
      remove(cell);
      return true;
    }

    /** The key's cell, or the free one where it would go. */
    int cellOf(long key) {
      int cell = home(key);
      while (count(cell) != 0 && cells[cell] != key) {
        cell = next(cell);
      }
      return cell;
    }

    /** Moves later keys back into the gap, so that no look-up stops short of them. */
    void remove(int cell) {
      int mask = cells.length - 1;
      int gap = cell;
      for (int later = next(gap); count(later) != 0; later = next(later)) {
        if (((later - home(cells[later])) & mask) >= ((later - gap) & mask)) {
          cells[gap] = cells[later];
          cells[gap + 1] = cells[later + 1];
          gap = later;
        }
      }
      cells[gap] = 0;
      cells[gap + 1] = 0;
      size--;
    }

    private void resize(int length) {
      long[] old = cells;
      cells = new long[length];
      for (int cell = 0; cell < old.length; cell += 2) {
        if ((int) old[cell + 1] != 0) {
          System.arraycopy(old, cell, cells, cellOf(old[cell]), 2);
        }
      }
    }

    int count(int cell) {
      return (int) cells[cell + 1];
    }

    private int ticket(int cell) {
      return (int) (cells[cell + 1] >>> 32);
    }

    private int home(long key) {
      return (int) key & (cells.length - 2);
    }

    private int next(int cell) {
      return (cell + 2) & (cells.length - 1);
    }
  }
}
