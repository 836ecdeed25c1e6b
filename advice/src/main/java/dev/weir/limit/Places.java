package dev.weir.limit;

import dev.weir.caller.CallerId;
import dev.weir.limit.Table.OpenEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The places from which each account has signed in. Only a right login adds to it.
 *
 * <p>An entry's key and value are the label that all spellings of an account's name share. Attached
 * are pairs of a place's digest and the time of its last visit. That array is replaced, never
 * changed, so it is read without a lock.
 */
final class Places implements Retention {
  /** The top bits of a place tell whose exact name it is. */
  private static final long SPELLING = -1L << 48;

  private static final long FAMILIAR_NANOS = TimeUnit.DAYS.toNanos(30);
  private static final long DAY_NANOS = TimeUnit.DAYS.toNanos(1);

  /** A client that sends its password with every request must not write each time. */
  private static final long RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  private static final int MOST_PLACES = 32;

  /** A server has more accounts than it has callers failing at one time. */
  private static final int ACCOUNTS_PER_ENTRY = 4;

  /** Four places an account, on average. */
  private static final long LONGS_PER_ACCOUNT = 8;

  private final Table table;
  private final Listeners listeners;

  /** Days are counted from here, since a monotonic clock has no midnight. */
  private final long origin;

  Places(int maxEntries, long now, Listeners listeners) {
    table = new Table(bounds(maxEntries));
    origin = now;
    this.listeners = listeners;
  }

  void setMaxEntries(int maxEntries) {
    table.setBounds(bounds(maxEntries));
  }

  private Table.Bounds bounds(int maxEntries) {
    int accounts = ACCOUNTS_PER_ENTRY * maxEntries;
    return new Table.Bounds(
        this, accounts, Math.max(2 * MOST_PLACES, LONGS_PER_ACCOUNT * accounts));
  }

  /**
   * @param digest of the exact name and the network
   */
  static long placeOf(long exactName, long digest) {
    return (exactName & SPELLING) | (digest & ~SPELLING);
  }

  /** Counted from one. */
  long day(long now) {
    return 1 + Math.floorDiv(now - origin, DAY_NANOS);
  }

  /** The nanoseconds since the account's last noted visit from there, which may be very many. */
  long sinceVisit(long account, long place, long now) {
    return table.peek(account) instanceof long[] visits
        ? sinceVisit(visits, place, now)
        : Long.MAX_VALUE;
  }

  static boolean isFamiliar(long sinceVisit) {
    return sinceVisit < FAMILIAR_NANOS;
  }

  /** Whether a visit now would change nothing that matters. */
  boolean isFresh(long sinceVisit, long now) {
    return sinceVisit < RENEWAL_NANOS && isToday(sinceVisit, now);
  }

  boolean hasAny(long account, long now) {
    if (table.peek(account) instanceof long[] visits) {
      for (int i = 0; i < visits.length; i += 2) {
        if (now - visits[i + 1] < FAMILIAR_NANOS) {
          return true;
        }
      }
    }
    return false;
  }

  /** Notes a right login, and tells whether it is the day's first from there. */
  boolean visit(long account, long place, long now) {
    boolean first = !isToday(record(account, place, now, now), now);
    if (first && listeners.hearChanges()) {
      listeners.changed(change(account, place, now));
    }
    return first;
  }

  /** Returns how long before this visit the last one was. */
  long record(long account, long place, long at, long now) {
    if (now - at >= FAMILIAR_NANOS) {
      return Long.MAX_VALUE;
    }
    try (OpenEntry entry = table.open(account, now, true)) {
      if (entry == null) {
        return Long.MAX_VALUE;
      }
      long[] visits = entry.attachment instanceof long[] known ? known : new long[0];
      long since = sinceVisit(visits, place, at);
      int index = indexFor(visits, place);
      if (since > 0 && index >= 0) {
        visits = Arrays.copyOf(visits, Math.max(visits.length, index + 2));
        visits[index] = place;
        visits[index + 1] = at;
        entry.attachment = visits;
        entry.value = account;
        entry.time = now;
      }
      return since;
    }
  }

  /**
   * The place's own pair, or a new one, or else the quietest of its spelling. "Admin" may be
   * another user than "admin", and must neither push the other's places out nor leave it none. So a
   * spelling with no place takes one from that which has the most, if that has several.
   */
  private static int indexFor(long[] visits, long place) {
    for (int i = 0; i < visits.length; i += 2) {
      if (visits[i] == place) {
        return i;
      }
    }
    if (visits.length < 2 * MOST_PLACES) {
      return visits.length;
    }
    long giver = place;
    if (countOfSpelling(visits, place) == 0) {
      for (int i = 0; i < visits.length; i += 2) {
        if (countOfSpelling(visits, visits[i]) > Math.max(1, countOfSpelling(visits, giver))) {
          giver = visits[i];
        }
      }
    }
    return quietestOfSpelling(visits, giver);
  }

  private static int countOfSpelling(long[] visits, long place) {
    int count = 0;
    for (int i = 0; i < visits.length; i += 2) {
      count += ((visits[i] ^ place) & SPELLING) == 0 ? 1 : 0;
    }
    return count;
  }

  /** Negative if the spelling has no place. */
  private static int quietestOfSpelling(long[] visits, long place) {
    int quietest = -1;
    for (int i = 0; i < visits.length; i += 2) {
      if (((visits[i] ^ place) & SPELLING) == 0
          && (quietest < 0 || visits[i + 1] - visits[quietest + 1] < 0)) {
        quietest = i;
      }
    }
    return quietest;
  }

  private static long sinceVisit(long[] visits, long place, long now) {
    for (int i = 0; i < visits.length; i += 2) {
      if (visits[i] == place) {
        return Math.max(0, now - visits[i + 1]);
      }
    }
    return Long.MAX_VALUE;
  }

  private boolean isToday(long ago, long now) {
    return ago <= Math.floorMod(now - origin, DAY_NANOS);
  }

  @Override
  public void age(Entry entry, long now) {
    if (!(entry.attachment instanceof long[] visits)) {
      return;
    }
    long[] kept = visits;
    for (int i = visits.length - 2; i >= 0; i -= 2) {
      if (now - visits[i + 1] >= FAMILIAR_NANOS) {
        long[] fewer = Arrays.copyOf(kept, kept.length - 2);
        System.arraycopy(kept, i + 2, fewer, i, fewer.length - i);
        kept = fewer;
      }
    }
    entry.attachment = kept;
    if (kept.length == 0) {
      entry.clear();
    }
  }

  @Override
  public int rank(Entry entry) {
    return 0;
  }

  /** The visits of one part of the table, as changes; null past the last part. */
  @Nullable List<Change> retell(int part, long now) {
    List<Change> changes = new ArrayList<>();
    boolean exists =
        table.forEachIn(
            part,
            now,
            false,
            entry -> {
              long[] visits = entry.attachment instanceof long[] known ? known : new long[0];
              for (int i = 0; i < visits.length; i += 2) {
                changes.add(change(entry.value, visits[i], visits[i + 1]));
              }
            });
    return exists ? changes : null;
  }

  private static Change change(long account, long place, long at) {
    return new Change(Change.Kind.VISIT, at, Counter.PLACE, CallerId.account(account), place, 0);
  }

  void prune(long now) {
    table.prune(now);
  }

  int size() {
    return table.size();
  }
}
