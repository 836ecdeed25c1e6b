package dev.weir.limit.budget;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The windows that a full stripe has set aside, where no flood of new keys reaches them.
 *
 * <p>There is a ring for each rank, and a window gives way only to one of a higher rank. If they
 * are lasting, an authenticated user's outranks anyone else's. After that, one that is spent
 * outranks one that is half spent, which outranks the rest. So to push a window out, a flood must
 * fill most of the table with keys that cost as much as that one did.
 */
final class KeptWindows {
  /** An eighth of the table stays for new keys, which could otherwise not be counted at all. */
  private static final int SHARE_OF_NEW_KEYS = 8;

  private static final int LOWEST_OF_USER = 3;

  /** The first is for rank 1. There are none until the stripe has been full. */
  final List<WindowRing> rings = new ArrayList<>();

  /** Whether a user's open window has had to go. */
  volatile boolean hasLostUser;

  @Nullable WindowRing ringOf(long key) {
    for (int i = 0; i < rings.size(); i++) {
      if (rings.get(i).find(key) != WindowRing.ABSENT) {
        return rings.get(i);
      }
    }
    return null;
  }

  /** Sets windows aside, and returns the ring whose oldest is to go; null if all are empty. */
  @Nullable WindowRing cheapest(WindowRing recent, BudgetRule rule, long now) {
    int size = recent.size();
    for (int i = 0; i < rings.size(); i++) {
      size += rings.get(i).size();
    }
    int rank = rankOfOldest(recent, rule, now);
    while (rank > 0 && recent.size() > Math.max(1, size / SHARE_OF_NEW_KEYS)) {
      setAside(recent, rank);
      rank = rankOfOldest(recent, rule, now);
    }
    for (int lower = 1; lower <= rings.size() && (lower < rank || recent.size() == 0); lower++) {
      WindowRing ring = rings.get(lower - 1);
      // Its windows may have had more calls since they were ranked.
      while (rankOfOldest(ring, rule, now) > lower) {
        setAside(ring, rankOfOldest(ring, rule, now));
      }
      if (ring.size() > 0) {
        if (rank > 0) {
          setAside(recent, rank);
        }
        return losing(ring, lower);
      }
    }
    return recent.size() == 0 ? null : losing(recent, rank);
  }

  private WindowRing losing(WindowRing ring, int rank) {
    if (rank >= LOWEST_OF_USER) {
      hasLostUser = true;
    }
    return ring;
  }

  private void setAside(WindowRing from, int rank) {
    while (rings.size() < rank) {
      rings.add(new WindowRing(WindowRing.MIN_CAPACITY));
    }
    rings.set(rank - 1, rings.get(rank - 1).withRoom());
    from.moveOldestTo(rings.get(rank - 1));
  }

  private static int rankOfOldest(WindowRing ring, BudgetRule rule, long now) {
    if (!rule.resistsFloods() || ring.size() == 0) {
      return 0;
    }
    long age = Math.max(0, now - ring.start(ring.oldest()));
    int calls = ring.calls(ring.oldest());
    if (rule.hasEnded(age, calls)) {
      return 0;
    }
    int ofUse =
        rule.isSpent(age, calls) ? 2 : 2L * rule.used(age, calls) >= rule.maxCalls() ? 1 : 0;
    boolean isLasting = rule.windowNanos() >= BudgetRule.LASTING_NANOS;
    return ofUse + (isLasting && Tag.isUser(ring.tag(ring.oldest())) ? LOWEST_OF_USER : 0);
  }
}
