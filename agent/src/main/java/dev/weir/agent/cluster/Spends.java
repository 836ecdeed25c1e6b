package dev.weir.agent.cluster;

import dev.weir.policy.BudgetLimit;
import java.util.Arrays;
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

  record Bucket(Feed feed, long key) {
    BudgetLimit limit() {
      return (BudgetLimit) feed.owner.limit;
    }
  }

  private final Stripe[] stripes = new Stripe[STRIPES];

  Spends() {
    Arrays.setAll(stripes, index -> new Stripe());
  }

  /** False if there is no room for another key. */
  boolean add(Feed feed, long key, int more) {
    return stripes[(int) Thread.currentThread().getId() & (STRIPES - 1)].add(feed, key, more);
  }

  Map<Bucket, Integer> drain() {
    Map<Bucket, Integer> sums = new HashMap<>();
    for (Stripe stripe : stripes) {
      stripe.drainTo(sums);
    }
    return sums;
  }

  int size() {
    return Arrays.stream(stripes).mapToInt(Stripe::size).sum();
  }

  /** A long outage must not overflow a count. */
  private static int sum(int some, int more) {
    return (int) Math.min((long) some + more, Integer.MAX_VALUE);
  }

  private static final class Stripe {
    private final Feed[] feeds = new Feed[CELLS];
    private final long[] keys = new long[CELLS];
    private final int[] calls = new int[CELLS];
    private int size;

    synchronized boolean add(Feed feed, long key, int more) {
      int cell = (int) key & (CELLS - 1);
      while (calls[cell] != 0 && (keys[cell] != key || feeds[cell] != feed)) {
        cell = (cell + 1) & (CELLS - 1);
      }
      if (calls[cell] == 0) {
        if (size == MAX_KEYS) {
          return false;
        }
        size++;
        feeds[cell] = feed;
        keys[cell] = key;
      }
      calls[cell] = sum(calls[cell], more);
      return true;
    }

    synchronized void drainTo(Map<Bucket, Integer> sums) {
      for (int cell = 0; size > 0; cell++) {
        if (calls[cell] != 0) {
          sums.merge(new Bucket(feeds[cell], keys[cell]), calls[cell], Spends::sum);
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
