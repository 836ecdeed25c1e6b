package dev.weir.limit.concurrency;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls that are under way for each key, and admits another only below a limit.
 *
 * <p>A key keeps its count until a sweep finds it idle, so a call is one look-up and two atomic
 * updates. The counts are chained in buckets, since a map of the JDK's would box each key. Chains
 * are changed under the lock, and a look-up without it that misses is repeated with it.
 */
public final class Permits {
  /**
   * Chains must be short: each link that another core has written to costs as much as a whole call.
   */
  private static final int BUCKETS = 1 << 16;

  /** Past so many counts, a new one is dropped as soon as it is idle. */
  private static final int MOST_KEPT = BUCKETS;

  /** The calls of a count that has left its chain, and that no call may add to. */
  private static final int REMOVED = Integer.MIN_VALUE / 2;

  private static final long ADMISSION = 1L << Integer.SIZE;

  /**
   * One key's calls. Whoever acquired it releases it once. Its upper half counts admissions, which
   * spares each call an update of the limit's meter.
   */
  @SuppressWarnings("serial") // It is an atomic long only to spare an object.
  public final class Count extends AtomicLong {
    public final long key;

    /** For an operator, once the key has had no slot left. */
    public volatile @Nullable String name;

    private final boolean kept = ++size <= MOST_KEPT;
    private @Nullable Count next;
    private int admissionsSeen;

    private Count(long key) {
      this.key = key;
    }

    public int calls() {
      return intValue();
    }

    public void release() {
      if ((int) decrementAndGet() == 0 && !kept) {
        removeIfIdle(this);
      }
    }
  }

  private final @Nullable Count[] buckets = new Count[BUCKETS];
  private int size;
  private long admitted;

  /**
   * Null if the key has {@code limit} calls under way.
   *
   * @param admits whether the call is sure to run, and so counts as {@link #admitted}
   */
  public @Nullable Count tryAcquire(long key, int limit, boolean admits) {
    Count count = find(key);
    while (true) {
      long state = count == null ? REMOVED : count.get();
      if (count == null || (int) state < 0) {
        count = findOrAdd(key);
      } else if ((int) state >= limit) {
        return null;
      } else if (count.compareAndSet(state, state + 1 + (admits ? ADMISSION : 0))) {
        return count;
      }
    }
  }

  /** Takes back a key's permits while their calls go on, and tells whether it had any. */
  public synchronized boolean revoke(long key) {
    Count count = find(key);
    if (count == null) {
      return false;
    }
    long state = count.getAndSet(REMOVED);
    unlink(count, state);
    return (int) state > 0;
  }

  public void revokeAll() {
    all().forEach(count -> revoke(count.key));
  }

  /** A key that was admitted since the last time keeps its count, so that it allocates nothing. */
  public synchronized void dropIdle() {
    all().stream().filter(count -> collect(count, count.get()) == 0).forEach(this::removeIfIdle);
  }

  /** The keys that have a call under way. */
  public int size() {
    return (int) all().stream().filter(count -> count.calls() > 0).count();
  }

  public synchronized long admitted() {
    all().forEach(count -> collect(count, count.get()));
    return admitted;
  }

  /** Each sweep does this, long before a count's upper half could come round. */
  private int collect(Count count, long state) {
    int admissions = (int) (state >>> Integer.SIZE) - count.admissionsSeen;
    count.admissionsSeen += admissions;
    admitted += admissions;
    return admissions;
  }

  private @Nullable Count find(long key) {
    Count count = buckets[bucketOf(key)];
    while (count != null && count.key != key) {
      count = count.next;
    }
    return count;
  }

  private synchronized Count findOrAdd(long key) {
    Count count = find(key);
    if (count == null) {
      count = new Count(key);
      count.next = buckets[bucketOf(key)];
      buckets[bucketOf(key)] = count;
    }
    return count;
  }

  private synchronized void removeIfIdle(Count count) {
    long state = count.get();
    if ((int) state == 0 && count.compareAndSet(state, REMOVED)) {
      unlink(count, state);
    }
  }

  @SuppressWarnings("ReferenceEquality") // It looks for this very link.
  private void unlink(Count count, long lastState) {
    collect(count, lastState);
    size--;
    Count before = buckets[bucketOf(count.key)];
    if (before == count) {
      buckets[bucketOf(count.key)] = count.next;
    }
    for (; before != null; before = before.next) {
      before.next = before.next == count ? count.next : before.next;
    }
  }

  public synchronized List<Count> all() {
    List<Count> all = new ArrayList<>(size);
    for (int bucket = 0; all.size() < size; bucket++) {
      for (Count count = buckets[bucket]; count != null; count = count.next) {
        all.add(count);
      }
    }
    return all;
  }

  private static int bucketOf(long key) {
    return (int) key & (BUCKETS - 1);
  }
}
