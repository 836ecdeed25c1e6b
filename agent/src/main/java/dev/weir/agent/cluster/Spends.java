package dev.weir.agent.cluster;

import dev.weir.limit.Change;
import dev.weir.policy.BudgetLimit;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * Adds up admitted calls by budget and key until they are sent. Counting one allocates nothing, and
 * threads seldom meet: each keeps to one of several small open-addressed tables.
 */
final class Spends {
  private static final int STRIPES = 8;
  private static final int CELLS = 2048;

  /** Half full keeps probes short. Emptied 50 times a second, a stripe takes 50,000 keys in one. */
  private static final int MAX_KEYS = CELLS / 2;

  private record Bucket(BudgetLimit limit, long key) {}

  private final Stripe[] stripes = new Stripe[STRIPES];

  Spends() {
    Arrays.setAll(stripes, index -> new Stripe());
  }

  /** False if there is no room for another key. */
  boolean add(BudgetLimit limit, long key) {
    return stripes[(int) Thread.currentThread().getId() & (STRIPES - 1)].add(limit, key);
  }

  void drainTo(Collection<Event> events) {
    Map<Bucket, Long> totals = new HashMap<>();
    for (Stripe stripe : stripes) {
      stripe.drainTo(totals);
    }
    totals.forEach(
        (bucket, calls) -> {
          Change change =
              bucket.limit().spending(bucket.key(), (int) Math.min(calls, Integer.MAX_VALUE));
          if (change != null) {
            events.add(Event.of(bucket.limit(), change));
          }
        });
  }

  int size() {
    return Arrays.stream(stripes).mapToInt(Stripe::size).sum();
  }

  private static final class Stripe {
    private final BudgetLimit[] limits = new BudgetLimit[CELLS];
    private final long[] keys = new long[CELLS];
    private final long[] calls = new long[CELLS];
    private int size;

    synchronized boolean add(BudgetLimit limit, long key) {
      int cell = (int) key & (CELLS - 1);
      while (calls[cell] != 0 && (keys[cell] != key || limits[cell] != limit)) {
        cell = (cell + 1) & (CELLS - 1);
      }
      if (calls[cell] == 0) {
        if (size == MAX_KEYS) {
          return false;
        }
        size++;
        limits[cell] = limit;
        keys[cell] = key;
      }
      calls[cell]++;
      return true;
    }

    synchronized void drainTo(Map<Bucket, Long> totals) {
      for (int cell = 0; size > 0; cell++) {
        if (calls[cell] != 0) {
          totals.merge(new Bucket(limits[cell], keys[cell]), calls[cell], Long::sum);
          calls[cell] = 0;
          size--;
        }
      }
    }

    synchronized int size() {
      return size;
    }
  }
}
