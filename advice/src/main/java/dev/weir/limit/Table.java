package dev.weir.limit;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded map from a {@link Digest} to an {@link Entry}, in stripes that each have a lock. It
 * grows on demand, and shrinks as its entries run out.
 *
 * <p>The cap is on the whole table, but a stripe makes room among its own entries. It never drops
 * one that is waiting. Of the others it drops the lowest rank first, and of those the one that has
 * been quiet longest. Each rank keeps an eighth of the stripe, or a table full of high ranks would
 * let two newcomers push each other out for ever.
 */
final class Table {
  /** From {@link #peek}: the key has no entry. */
  static final Object ABSENT = new Object();

  /** Pruning visits the whole table in this many steps, so that no step holds a lock for long. */
  static final int PRUNE_STEPS = 64;

  private static final int FEWEST_PRUNED = 256;
  private static final int MOST_STRIPES = 16;

  /** In smaller stripes, chance would decide too much of what is dropped. */
  private static final int STRIPE_ENTRIES = 4096;

  private static final int STRIPE_SHIFT = 56;
  private static final int FILTER_BITS = 7;
  private static final int MIN_CAPACITY = 2;
  private static final int RANK_SHARE = 8;
  private static final int WAITING = Rows.LISTS - 1;

  /**
   * @param maxLongs the most that the entries' arrays may hold together
   */
  record Bounds(Retention retention, int maxEntries, long maxLongs) {}

  private final Stripe[] stripes;

  /**
   * How many keys there are with each value of a few bits, those of the stripe among them. Most
   * look-ups in a table with few keys end here. A reader that must see an entry has passed a lock
   * or an atomic update since it was added, so it needs no fence of its own.
   */
  private final int[] filter;

  private final AtomicInteger size = new AtomicInteger();
  private volatile Bounds bounds;

  Table(Bounds bounds) {
    this.bounds = bounds;
    int wanted = Integer.highestOneBit(bounds.maxEntries() / STRIPE_ENTRIES);
    stripes = new Stripe[Math.max(1, Math.min(MOST_STRIPES, wanted))];
    filter = new int[stripes.length << FILTER_BITS];
    for (int i = 0; i < stripes.length; i++) {
      stripes[i] = new Stripe();
    }
  }

  void setBounds(Bounds bounds) {
    this.bounds = bounds;
  }

  /** The key's attachment, which has not been aged, or {@link #ABSENT}. It seldom takes a lock. */
  @Nullable Object peek(long key) {
    return filter[filterCell(key)] == 0 ? ABSENT : find(key);
  }

  private @Nullable Object find(long key) {
    Stripe stripe = stripeOf(key);
    long stamp = stripe.lock.tryOptimisticRead();
    Object found = stripe.attachmentOf(key);
    return stripe.lock.validate(stamp) ? found : stripe.lockedAttachmentOf(key);
  }

  /**
   * The key's entry, aged, with its stripe locked until it is closed. Null if it has none and
   * either none is to be added or only waiting keys could make room.
   */
  @Nullable OpenEntry open(long key, long now, boolean add) {
    Stripe stripe = stripeOf(key);
    stripe.stamp = stripe.lock.writeLock();
    boolean opened = false;
    try {
      opened = stripe.open(key, now, add);
      return opened ? stripe : null;
    } finally {
      if (!opened) {
        stripe.lock.unlockWrite(stripe.stamp);
      }
    }
  }

  /** Ages the next part of the table, and gives back the memory of what has run out. */
  void prune(long now) {
    for (Stripe stripe : stripes) {
      stripe.locked(() -> stripe.prune(now));
    }
  }

  /** The visitor may change its entry, which has been aged. */
  void forEach(long now, boolean waitingOnly, Consumer<Entry> visitor) {
    for (int part = 0; part < stripes.length; part++) {
      forEachIn(part, now, waitingOnly, visitor);
    }
  }

  /** Does nothing, and returns false, if the table has no part of that number. */
  boolean forEachIn(int part, long now, boolean waitingOnly, Consumer<Entry> visitor) {
    if (part < stripes.length) {
      stripes[part].locked(() -> stripes[part].forEach(now, waitingOnly, visitor));
    }
    return part < stripes.length;
  }

  int size() {
    return size.get();
  }

  private Stripe stripeOf(long key) {
    return stripes[(int) (key >>> STRIPE_SHIFT) & (stripes.length - 1)];
  }

  private int filterCell(long key) {
    return (int) (key >>> (STRIPE_SHIFT - FILTER_BITS)) & (filter.length - 1);
  }

  /** An entry whose changes are stored when it is closed. */
  abstract static class OpenEntry extends Entry implements AutoCloseable {
    abstract Table table();

    @Override
    public abstract void close();
  }

  /** Its fields as an entry are those of the one row that the holder of its lock is working on. */
  private final class Stripe extends OpenEntry {
    final StampedLock lock = new StampedLock();
    long stamp;
    private Rows rows = new Rows(MIN_CAPACITY);
    private int row;
    private int nextPruned;

    @Nullable Object attachmentOf(long key) {
      Rows current = rows;
      int found = current.find(key);
      return found == Rows.NONE ? ABSENT : current.attachment(found);
    }

    @Nullable Object lockedAttachmentOf(long key) {
      long reading = lock.readLock();
      try {
        return attachmentOf(key);
      } finally {
        lock.unlockRead(reading);
      }
    }

    void locked(Runnable work) {
      long writing = lock.writeLock();
      try {
        work.run();
      } finally {
        lock.unlockWrite(writing);
      }
    }

    boolean open(long key, long now, boolean add) {
      int found = rows.find(key);
      if (found != Rows.NONE) {
        load(found, now);
        return true;
      }
      if (!add || !makeRoom(now)) {
        return false;
      }
      row = rows.add(key);
      filter[filterCell(key)]++;
      clear();
      return true;
    }

    @Override
    Table table() {
      return Table.this;
    }

    @Override
    public void close() {
      try {
        store();
        while (rows.attachedLongs() * stripes.length > bounds.maxLongs() && evict()) {
          size.decrementAndGet();
        }
      } finally {
        lock.unlockWrite(stamp);
      }
    }

    private void load(int found, long now) {
      row = found;
      rows.read(row, this);
      if (attachment instanceof Wait wait && wait.remaining(now) == 0) {
        attachment = null;
      }
      bounds.retention().age(this, now);
    }

    private void store() {
      if (isEmpty()) {
        remove(row);
        size.decrementAndGet();
      } else {
        rows.write(row, this, isWaiting() ? WAITING : bounds.retention().rank(this));
        attachment = null;
      }
    }

    private void remove(int dropped) {
      filter[filterCell(rows.key(dropped))]--;
      rows.remove(dropped);
    }

    private boolean makeRoom(long now) {
      if (!reserve()) {
        if (rows.size(WAITING) > 0 && rows.size(WAITING) == rows.size()) {
          // The oldest wait may be over, though pruning has not come to it yet.
          load(rows.newer(WAITING), now);
          store();
          return reserve() || evict();
        }
        return evict();
      }
      if (rows.size() == rows.capacity) {
        // A stripe's share of a full table varies a little, which must not double its arrays.
        int share = bounds.maxEntries() / stripes.length;
        int ample = Math.max(share + share / 16, rows.capacity + rows.capacity / 8 + 1);
        rows = rows.resized(Math.min(2 * rows.capacity, ample));
      }
      return true;
    }

    private boolean reserve() {
      for (int held; (held = size.get()) < bounds.maxEntries(); ) {
        if (size.compareAndSet(held, held + 1)) {
          return true;
        }
      }
      return false;
    }

    /** Leaves the table's size as it is. */
    private boolean evict() {
      int kept = (rows.size() - rows.size(WAITING)) / RANK_SHARE;
      for (int rank = 0; rank < WAITING; rank++) {
        if (rows.size(rank) > kept) {
          remove(rows.newer(rank));
          return true;
        }
      }
      return false;
    }

    void prune(long now) {
      int steps = Math.min(rows.capacity, Math.max(FEWEST_PRUNED, rows.capacity / PRUNE_STEPS));
      for (; steps > 0 && rows.size() > 0; steps--) {
        nextPruned = (nextPruned + 1) % rows.capacity;
        if (rows.listOf(Rows.LISTS + nextPruned) >= 0) {
          load(Rows.LISTS + nextPruned, now);
          store();
        }
      }
      // A reload may have lowered the cap.
      int most = bounds.maxEntries();
      while (size.get() > most && rows.size() > most / stripes.length && evict()) {
        size.decrementAndGet();
      }
      if (rows.capacity > MIN_CAPACITY && rows.size() <= rows.capacity / 8) {
        rows = rows.resized(Math.max(MIN_CAPACITY, 2 * rows.size()));
      }
    }

    void forEach(long now, boolean waitingOnly, Consumer<Entry> visitor) {
      int end = waitingOnly && rows.size(WAITING) == 0 ? 0 : Rows.LISTS + rows.capacity;
      for (int next = Rows.LISTS; next < end; next++) {
        if (waitingOnly ? rows.listOf(next) == WAITING : rows.listOf(next) >= 0) {
          load(next, now);
          if (!waitingOnly || isWaiting()) {
            visitor.accept(this);
          }
          store();
        }
      }
    }
  }
}
