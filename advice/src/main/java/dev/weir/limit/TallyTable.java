package dev.weir.limit;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps tallies within a hard cap. A full table drops the tally that has been quiet longest, but
 * never one that is locked or has attempts under way. When only those are left, newcomers share a
 * fixed set of overflow counters. Its ledger's lock guards every change.
 */
final class TallyTable {
  /** Enough that an innocent newcomer seldom shares a counter; 64 KiB, and only while in use. */
  static final int OVERFLOW_COUNTERS = 1 << 14;

  /** Pruning visits the whole table in this many steps, so that no step holds the lock for long. */
  static final int PRUNE_STEPS = 64;

  /** Small tables are pruned in one step. */
  private static final int MIN_PRUNE_BUCKETS = 256;

  private final TallyIndex index;
  private final Digest digest;
  private volatile @Nullable AtomicReferenceArray<Tally> overflow;
  private int overflowInUse;
  private int nextBucket;

  // The tallies that may be dropped, in order of their last use.
  private @Nullable Tally oldest;
  private @Nullable Tally newest;

  TallyTable(Digest digest) {
    this.digest = digest;
    index = new TallyIndex(digest);
  }

  /** False only if nothing is counted against the caller. Needs no lock. */
  boolean mayHold(Slot slot) {
    return index.mayHold(slot) || overflowCounter(slot) != null;
  }

  /** The tally that stands for the caller. Without the lock, it may miss one. */
  @Nullable Tally find(Slot slot) {
    Tally own = index.get(slot);
    return own != null ? own : overflowCounter(slot);
  }

  /** Like {@link #find}, but makes a tally if need be. The caller must {@link #file} it. */
  Tally open(Slot slot, long now, int maxEntries) {
    Tally found = find(slot);
    if (found != null && (!found.shared || found.lockedFor(now) > 0)) {
      return found;
    }
    while (index.size() >= maxEntries && oldest != null) {
      Tally evicted = oldest;
      unqueue(evicted);
      index.remove(evicted);
    }
    if (index.size() >= maxEntries) {
      return found != null ? found : addOverflowCounter(slot);
    }
    Tally own = new Tally(slot, false);
    index.add(own);
    return own;
  }

  /** Puts a tally that was used where it now belongs: gone, kept for certain, or newest to drop. */
  void file(Tally tally) {
    unqueue(tally);
    if (tally.isIdle()) {
      remove(tally);
    } else if (!tally.shared && !tally.hasLock() && !tally.isBusy()) {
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
    int buckets = Math.max(MIN_PRUNE_BUCKETS, index.bucketCount() / PRUNE_STEPS);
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
    if (!tally.shared) {
      index.remove(tally);
    } else if (counters != null) {
      counters.set(overflowIndex(digest.of(tally.high, tally.low)), null);
      if (--overflowInUse == 0) {
        overflow = null;
      }
    }
  }

  private @Nullable Tally overflowCounter(Slot slot) {
    AtomicReferenceArray<Tally> counters = overflow;
    return counters == null ? null : counters.get(overflowIndex(slot.hash));
  }

  private Tally addOverflowCounter(Slot slot) {
    AtomicReferenceArray<Tally> counters = overflow;
    if (counters == null) {
      counters = new AtomicReferenceArray<>(OVERFLOW_COUNTERS);
      overflow = counters;
    }
    Tally counter = new Tally(slot, true);
    counters.set(overflowIndex(slot.hash), counter);
    overflowInUse++;
    return counter;
  }

  private void visitOverflow(Consumer<Tally> visitor) {
    AtomicReferenceArray<Tally> counters = overflow;
    for (int i = 0; counters != null && i < OVERFLOW_COUNTERS; i++) {
      Tally counter = counters.get(i);
      if (counter != null) {
        visitor.accept(counter);
      }
    }
  }

  private static int overflowIndex(long hash) {
    return (int) (hash >>> 40) & (OVERFLOW_COUNTERS - 1);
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
