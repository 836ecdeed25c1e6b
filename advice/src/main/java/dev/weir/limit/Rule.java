package dev.weir.limit;

import dev.weir.limit.Change.Kind;

/**
 * How a counter counts: pure functions of an {@link Entry} that has just been aged. A rule knows
 * nothing of keys, locks, tables or replicas.
 */
interface Rule extends Retention {
  /** How many more failures may be checked before one starts a wait; at least one. */
  int left(Entry entry, long now);

  /** What {@link #left} gives for an empty entry. */
  int mostLeft();

  /** Counts a failure, and returns the wait that it starts, or zero. */
  long fail(Entry entry, long at, long amount);

  /** Whether a failure that happened so long ago on another replica is to be counted. */
  default boolean stillCounts(long ageNanos) {
    return true;
  }

  /** Takes failures back, and tells whether other replicas are to hear of it. */
  boolean forgive(Entry entry, long at, long amount);

  /** Forgets all that dates from no later than {@code upTo}, but for a wait. */
  default void forget(Entry entry, long upTo) {
    if (upTo - entry.time >= 0 && !entry.isWaiting()) {
      entry.clear();
    }
  }

  /** A rule whose entry is one number. Replicas share that, rather than each failure. */
  interface Level extends Rule {
    /** Never negative. */
    long level(Entry entry);

    /**
     * Takes another replica's level, and returns the wait that goes with it, or zero.
     *
     * @param kind {@link Kind#RAISE} or {@link Kind#SET}
     */
    long merge(Entry entry, Kind kind, long at, long level);
  }
}
