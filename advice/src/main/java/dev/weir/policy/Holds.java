package dev.weir.policy;

import java.util.HashMap;
import java.util.Map;

/**
 * The calls under way of some of a budget's rows. They are kept apart from the counts, which so
 * never fall, and can be shared and stored as they are. Whoever calls it holds its monitor.
 */
final class Holds {
  /** The calls of one row. */
  static final class Hold {
    private final long since;
    private int calls;

    private Hold(long since) {
      this.since = since;
    }
  }

  private final Map<Long, Hold> byRow = new HashMap<>();

  int of(long row) {
    Hold hold = byRow.get(row);
    return hold == null ? 0 : hold.calls;
  }

  Hold take(long row, long now) {
    Hold hold = byRow.computeIfAbsent(row, any -> new Hold(now));
    hold.calls++;
    return hold;
  }

  void release(long row, Hold hold) {
    if (--hold.calls == 0) {
      byRow.remove(row, hold);
    }
  }

  synchronized boolean forget(long row) {
    return byRow.remove(row) != null;
  }

  /** A call that never ends must not hold its share for ever. */
  synchronized void forgetAll(long takenUntil) {
    byRow.values().removeIf(hold -> takenUntil - hold.since >= 0);
  }
}
