package dev.weir.limit.concurrency;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls that are under way for each key, and admits another only below a limit.
 *
 * <p>A key keeps its count until a sweep finds it idle, so a call is one look-up and two atomic
 * updates. The counts are chained in buckets, since a map of the JDK's would box each key. Chains
 * are changed under the lock, and a look-up without it that misses is repeated with it.
 */
public final class Permits {
  private static final int BUCKETS = 1 << 14;

  /** Past so many counts, a new one is dropped as soon as it is idle. */
  private static final int MOST_KEPT = 4 * BUCKETS;

  /** The calls of a count that has left its chain, and that no call may add to. */
  private static final int REMOVED = Integer.MIN_VALUE / 2;

  /** One key's calls. Whoever acquired it releases it once. */
  @SuppressWarnings("serial") // It is an atomic integer only to spare an object.
  public final class Count extends AtomicInteger {
    private final long key;
    private final boolean kept = ++size <= MOST_KEPT;
    private @Nullable Count next;

    private Count(long key) {
      this.key = key;
    }

    public void release() {
      if (decrementAndGet() == 0 && !kept) {
        removeIfIdle(this);
      }
    }
  }

  private final @Nullable Count[] buckets = new Count[BUCKETS];
  private int size;

  /** Null if the key has {@code limit} calls under way. */
  public @Nullable Count tryAcquire(long key, int limit) {
    Count count = find(key);
    while (true) {
      int calls = count == null ? REMOVED : count.get();
      if (count == null || calls < 0) {
        count = findOrAdd(key);
      } else if (calls >= limit) {
        return null;
      } else if (count.compareAndSet(calls, calls + 1)) {
        return count;
      }
    }
  }

  /** Takes back a key's permits while their calls go on, and tells whether it had any. */
  public synchronized boolean revoke(long key) {
    Count count = find(key);
    if (count != null) {
      unlink(count);
    }
    return count != null && count.getAndSet(REMOVED) > 0;
  }

  public void revokeAll() {
    all().forEach(count -> revoke(count.key));
  }

  public void dropIdle() {
    all().forEach(this::removeIfIdle);
  }

  /** The keys that have a call under way. */
  public int size() {
    return (int) all().stream().filter(count -> count.get() > 0).count();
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
    if (count.compareAndSet(0, REMOVED)) {
      unlink(count);
    }
  }

  @SuppressWarnings("ReferenceEquality") // It looks for this very link.
  private void unlink(Count count) {
    size--;
    Count before = buckets[bucketOf(count.key)];
    if (before == count) {
      buckets[bucketOf(count.key)] = count.next;
    }
    for (; before != null; before = before.next) {
      before.next = before.next == count ? count.next : before.next;
    }
  }

  private synchronized List<Count> all() {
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
