package dev.weir.limit;

import dev.weir.caller.Group;
import dev.weir.limit.Table.OpenEntry;
import org.jspecify.annotations.Nullable;

/**
 * The fixed set of counters that newcomers share while a table holds nothing but waiting keys.
 * Guessing then stays bounded, and a full table alone refuses no one.
 *
 * <p>Keys that cost nothing to multiply, IPv6 addresses and junk names, have half of the counters
 * to themselves, and all addresses of one /48 share one.
 */
final class Overflow {
  /** Enough that an innocent newcomer seldom shares a counter. */
  private static final int MOST_COUNTERS = 1 << 14;

  /** What the counters hold together, in 4 MB: where each holds more, there are fewer. */
  private static final int MOST_FAILURES = 1 << 18;

  final Table table;
  private final Digest digest;
  private volatile int perHalf;

  Overflow(Rule rule, Digest digest) {
    this.digest = digest;
    // Made small, so that it has one stripe.
    table = new Table(new Table.Bounds(rule, 1, 0));
    setRule(rule);
  }

  void setRule(Rule rule) {
    table.setBounds(new Table.Bounds(rule, MOST_COUNTERS, Long.MAX_VALUE));
    // The counters that are in use must go on standing for the same keys.
    if (table.size() == 0) {
      int affordable = Integer.highestOneBit(MOST_FAILURES / rule.mostLeft());
      perHalf = Math.max(1, Math.min(MOST_COUNTERS, affordable) / 2);
    }
  }

  long hashOf(Key key) {
    long site = Group.siteOf(key.high, key.low);
    boolean scarce = key.hasSignedIn || Group.isIpv4(key.high, key.low);
    long spread = site == 0 || scarce ? key.hash : digest.of(site, 0);
    return digest.of(scarce ? 1 : 0, (spread >>> 16) & (perHalf - 1));
  }

  /** What the key's counter holds, if it is in use. */
  @Nullable Entry copyFor(Key key, long now) {
    try (OpenEntry shared = table.open(hashOf(key), now, false)) {
      if (shared == null) {
        return null;
      }
      Entry copy = new Entry();
      copy.copy(shared);
      return copy;
    }
  }

  boolean owns(Entry entry) {
    return entry instanceof OpenEntry open && open.table() == table;
  }
}
