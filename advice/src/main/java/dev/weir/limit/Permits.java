package dev.weir.limit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls that are under way for each key, and admits another only below a limit. A key
 * keeps its count from one call to the next, so a call is one look-up and two atomic updates.
 */
public final class Permits {
  /** The keys that keep their count while they are idle. It bounds what a flood can take. */
  private static final int MOST_KEPT = 1 << 16;

  /** The value of a count that has left the map, and that no call may add to. */
  private static final int REMOVED = Integer.MIN_VALUE / 2;

  /** One key's calls. Whoever acquired it releases it once. */
  public final class Count {
    private final AtomicInteger calls = new AtomicInteger();
    private final long key;
    private final boolean kept = counts.size() < MOST_KEPT;

    private Count(long key) {
      this.key = key;
    }

    public void release() {
      if (calls.decrementAndGet() == 0 && !kept) {
        removeIfIdle();
      }
    }

    private void removeIfIdle() {
      if (calls.compareAndSet(0, REMOVED)) {
        counts.remove(key, this);
      }
    }
  }

  private final Map<Long, Count> counts = new ConcurrentHashMap<>();

  /** Null if the key has {@code limit} calls under way. */
  public @Nullable Count tryAcquire(long key, int limit) {
    while (true) {
      Count count = counts.get(key);
      count = count != null ? count : counts.computeIfAbsent(key, Count::new);
      int calls = count.calls.get();
      if (calls >= limit) {
        return null;
      } else if (calls < 0) {
        counts.remove(key, count);
      } else if (count.calls.compareAndSet(calls, calls + 1)) {
        return count;
      }
    }
  }

  /** Takes back a key's permits while their calls go on, and tells whether it had any. */
  public boolean revoke(long key) {
    Count count = counts.remove(key);
    return count != null && count.calls.getAndSet(REMOVED) > 0;
  }

  public void revokeAll() {
    counts.keySet().forEach(this::revoke);
  }

  public void dropIdle() {
    counts.values().forEach(Count::removeIfIdle);
  }

  /** The keys that have a call under way. */
  public int size() {
    return (int) counts.values().stream().filter(count -> count.calls.get() > 0).count();
  }
}
