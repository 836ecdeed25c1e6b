package dev.weir.limit;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tallies, and the failures in them, within hard caps. A full table drops the tally that has
 * been quiet longest, but never one that is locked or has attempts under way. When only those are
 * left, newcomers share a fixed set of overflow counters. Its ledger's lock guards every change.
 */
final class TallyTable {
  /** Enough that an innocent newcomer seldom shares a counter; 64 KiB, and only while in use. */
  static final int OVERFLOW_COUNTERS = 1 << 14;

  /** What the counters hold together, in 4 MB: where each holds more, there are fewer. */
  private static final int OVERFLOW_FAILURES = 1 << 18;

  /** Pruning visits the whole table in this many steps, so that no step holds the lock for long. */
  static final int PRUNE_STEPS = 64;

  /** Failures kept per entry, on average. At 99 each, a table of families would take 140 MB. */
  private static final long FAILURES_PER_ENTRY = 4;

  /** However high maxAttempts is, it takes a thousand callers to push a count out that way. */
  private static final long FAILURES_PER_ATTEMPT = 2048;

  private final TallyIndex index;
  private final Digest digest;
  private volatile @Nullable AtomicReferenceArray<Tally> overflow;
  private int overflowInUse;
  private int nextBucket;
  private long failureRoom;

  // The tallies that may be dropped, in order of their last use.
  private @Nullable Tally oldest;
  private @Nullable Tally newest;

  TallyTable(Digest digest, int maxEntries) {
    this.digest = digest;
    index = new TallyIndex(digest, maxEntries);
  }

  /** False only if nothing is counted against the caller. Needs no lock. */
  boolean mayHold(Slot slot) {
    return index.mayHold(slot) || overflowCounter(slot) != null;
  }

  /** Needs no lock, but may then miss: so a miss must not fall back on an overflow counter. */
  @Nullable Tally findOwn(Slot slot) {
    return index.get(slot);
  }

  /** The tally that stands for the caller. */
  @Nullable Tally find(Slot slot) {
    Tally own = findOwn(slot);
    return own != null ? own : overflowCounter(slot);
  }

  /** Drops quiet tallies until the caller's fits. False if there are not enough of them. */
  boolean makeRoom(Slot slot, LockoutRule rule) {
    Tally own = index.get(slot);
    long maxFailures =
        Math.max(FAILURES_PER_ENTRY * rule.maxEntries(), FAILURES_PER_ATTEMPT * rule.maxAttempts());
    while (failureRoom > maxFailures || (own == null && index.size() >= rule.maxEntries())) {
      Tally evicted = own != null && oldest == own ? own.newer : oldest;
      if (evicted == null) {
        return false;
      }
      unqueue(evicted);
      remove(evicted);
    }
    return true;
  }

  /** Like {@link #find}, but makes a tally if need be. The caller must {@link #file} it. */
  Tally open(Slot slot, long now, LockoutRule rule) {
    Tally found = find(slot);
    if (found != null && (!found.isShared() || found.isBusy() || found.lockedFor(now) > 0)) {
      return found;
    }
    if (index.size() >= rule.maxEntries()) {
      return found != null ? found : addOverflowCounter(slot, rule);
    }
    Tally own = new Tally(slot);
    if (found != null) {
      // Any of the counter's failures may be this caller's.
      own.copyFailures(found);
    }
    index.add(own);
    return own;
  }

  /** Puts a tally that was used where it now belongs: gone, kept for certain, or newest to drop. */
  void file(Tally tally) {
    unqueue(tally);
    if (!tally.isShared()) {
      failureRoom += tally.failureRoom() - tally.filedRoom;
      tally.filedRoom = tally.failureRoom();
    }
    if (tally.isIdle()) {
      remove(tally);
    } else if (!tally.isShared() && !tally.hasLock() && !tally.isBusy()) {
      enqueue(tally);
    }
  }

  /** Ages the next part of the table, and gives back the memory of what has become idle. */
  void prune(long now, long windowNanos) {
    Consumer<Tally> pruner =
        tally -> {
          tally.age(now, windowNanos);
          if (tally.isIdle()) {
            file(tally);
          }
        };
    int buckets = Math.max(TallyIndex.SPARSE_BUCKETS, index.bucketCount() / PRUNE_STEPS);
    index.visit(nextBucket, buckets, pruner);
    nextBucket += buckets;
    index.shrinkIfSparse();
    visitOverflow(pruner);
  }

  /** The visitor may {@link #file} its tally. */
  void forEach(Consumer<Tally> visitor) {
    index.visit(0, index.bucketCount(), visitor);
    visitOverflow(visitor);
  }

  int size() {
    return index.size();
  }

  private void remove(Tally tally) {
    AtomicReferenceArray<Tally> counters = overflow;
    if (!tally.isShared()) {
      index.remove(tally);
      failureRoom -= tally.filedRoom;
      tally.filedRoom = 0;
    } else if (counters != null) {
      counters.set(overflowIndex(digest.of(tally.high, tally.low), counters), null);
      if (--overflowInUse == 0) {
        overflow = null;
      }
    }
  }

  private @Nullable Tally overflowCounter(Slot slot) {
    AtomicReferenceArray<Tally> counters = overflow;
    return counters == null ? null : counters.get(overflowIndex(slot.hash, counters));
  }

  private Tally addOverflowCounter(Slot slot, LockoutRule rule) {
    AtomicReferenceArray<Tally> counters = overflow;
    if (counters == null) {
      counters = new AtomicReferenceArray<>(overflowCounters(rule));
      overflow = counters;
    }
    Tally counter = new Tally.Shared(slot);
    counters.set(overflowIndex(slot.hash, counters), counter);
    overflowInUse++;
    return counter;
  }

  private static int overflowCounters(LockoutRule rule) {
    int affordable = Integer.highestOneBit(OVERFLOW_FAILURES / rule.maxAttempts());
    return Math.max(1, Math.min(OVERFLOW_COUNTERS, affordable));
  }

  private void visitOverflow(Consumer<Tally> visitor) {
    AtomicReferenceArray<Tally> counters = overflow;
    for (int i = 0; counters != null && i < counters.length(); i++) {
      Tally counter = counters.get(i);
      if (counter != null) {
        visitor.accept(counter);
      }
    }
  }

  private static int overflowIndex(long hash, AtomicReferenceArray<Tally> counters) {
    return (int) (hash >>> 40) & (counters.length() - 1);
  }

  private void enqueue(Tally tally) {
    tally.older = newest;
    if (newest == null) {
      oldest = tally;
    } else {
      newest.newer = tally;
    }
    newest = tally;
  }

  private void unqueue(Tally tally) {
    if (tally.older != null) {
      tally.older.newer = tally.newer;
    } else if (oldest == tally) {
      oldest = tally.newer;
    }
    if (tally.newer != null) {
      tally.newer.older = tally.older;
    } else if (newest == tally) {
      newest = tally.older;
    }
    tally.older = null;
    tally.newer = null;
  }
}
