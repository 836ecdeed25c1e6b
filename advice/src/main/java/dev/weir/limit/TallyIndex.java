package dev.weir.limit;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A chained hash table whose nodes are the tallies themselves, so that an entry is one object and a
 * look-up needs no key object. Its ledger's lock guards every change; {@link #mayHold} and {@link
 * #get} need no lock.
 */
final class TallyIndex {
  /**
   * With the usual few dozen entries, a look-up then finds an empty bucket, which the processor can
   * predict. That is 16 KiB; a table with a small cap starts smaller.
   */
  static final int SPARSE_BUCKETS = 4096;

  private static final int MIN_BUCKETS = 16;

  private final Digest digest;
  private final int fewestBuckets;
  private volatile AtomicReferenceArray<Tally> buckets;

  /** Odd while the chains are being relinked, when a reader can miss an entry. */
  private volatile int version;

  private int size;

  TallyIndex(Digest digest, int maxEntries) {
    this.digest = digest;
    fewestBuckets =
        Math.max(
            MIN_BUCKETS, Math.min(SPARSE_BUCKETS, Integer.highestOneBit(maxEntries / MIN_BUCKETS)));
    buckets = new AtomicReferenceArray<>(fewestBuckets);
  }

  /** False only if the caller certainly has no tally. */
  boolean mayHold(Slot slot) {
    int before = version;
    return get(slot) != null || (before & 1) != 0 || before != version;
  }

  @Nullable Tally get(Slot slot) {
    AtomicReferenceArray<Tally> current = buckets;
    Tally tally = current.get((int) slot.hash & (current.length() - 1));
    while (tally != null && (tally.low != slot.low || tally.high != slot.high)) {
      tally = tally.next;
    }
    return tally;
  }

  void add(Tally tally) {
    link(tally, buckets);
    if (++size > buckets.length() - buckets.length() / 4) {
      resize(2 * buckets.length());
    }
  }

  void remove(Tally tally) {
    int bucket = bucketOf(tally, buckets);
    Tally before = null;
    for (Tally at = buckets.get(bucket); at != null; before = at, at = at.next) {
      if (at == tally) {
        if (before == null) {
          buckets.set(bucket, tally.next);
        } else {
          before.next = tally.next;
        }
        size--;
        return;
      }
    }
  }

  /** Visits {@code count} buckets, starting at {@code first}; the visitor may remove its tally. */
  void visit(int first, int count, Consumer<Tally> visitor) {
    AtomicReferenceArray<Tally> current = buckets;
    for (int i = 0; i < Math.min(count, current.length()); i++) {
      Tally tally = current.get((first + i) & (current.length() - 1));
      while (tally != null) {
        Tally next = tally.next;
        visitor.accept(tally);
        tally = next;
      }
    }
  }

  void shrinkIfSparse() {
    if (buckets.length() > fewestBuckets && size < buckets.length() / 8) {
      resize(Math.max(fewestBuckets, 4 * Integer.highestOneBit(size)));
    }
  }

  int size() {
    return size;
  }

  int bucketCount() {
    return buckets.length();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer: the holder of the lock.
  private void resize(int length) {
    AtomicReferenceArray<Tally> resized = new AtomicReferenceArray<>(length);
    version++;
    visit(0, buckets.length(), tally -> link(tally, resized));
    buckets = resized;
    version++;
  }

  private void link(Tally tally, AtomicReferenceArray<Tally> into) {
    int bucket = bucketOf(tally, into);
    tally.next = into.get(bucket);
    into.set(bucket, tally);
  }

  private int bucketOf(Tally tally, AtomicReferenceArray<Tally> in) {
    return (int) digest.of(tally.high, tally.low) & (in.length() - 1);
  }
}
