package dev.weir.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys that a limit refuses most, in fixed memory.
 *
 * <p>A key belongs to one small set, and is listed if that has room. Each sweep drops the least
 * refused key of a full set, so a key that is refused often soon gets in, and stays.
 */
final class RefusedKeys {
  private static final int SETS = 32;
  private static final int SET_SIZE = 4;
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(10);

  /** One listed key. The lock guards what is not final. */
  static final class Entry {
    final long key;
    final KeyMaker.Name name;
    final LongAdder refusals = new LongAdder();
    private long swept;
    private long lastActive;

    private Entry(long key, KeyMaker.Name name) {
      this.key = key;
      this.name = name;
      refusals.increment();
    }
  }

  /** A set is replaced, never changed, so that a refusal can read it without the lock. */
  private final AtomicReferenceArray<Entry[]> sets = new AtomicReferenceArray<>(new Entry[SETS][0]);

  /** Counts a refusal, or returns false if the key is to be named and given to {@link #add}. */
  boolean count(long key) {
    Entry[] set = sets.get(indexOf(key));
    for (Entry entry : set) {
      if (entry.key == key) {
        entry.refusals.increment();
        return true;
      }
    }
    return set.length == SET_SIZE;
  }

  synchronized void add(long key, KeyMaker.Name name) {
    if (!count(key)) {
      Entry[] set = sets.get(indexOf(key));
      Entry[] grown = Arrays.copyOf(set, set.length + 1);
      grown[set.length] = new Entry(key, name);
      sets.set(indexOf(key), grown);
    }
  }

  List<Entry> entries() {
    List<Entry> all = new ArrayList<>();
    IntStream.range(0, SETS).forEach(i -> Collections.addAll(all, sets.get(i)));
    return all;
  }

  synchronized void removeIf(Predicate<Entry> unwanted) {
    narrowEachSet(set -> set.filter(unwanted.negate()));
  }

  /** Drops the keys that have not been refused for a while, and makes room in each full set. */
  synchronized void sweep(long now) {
    for (Entry entry : entries()) {
      long refusals = entry.refusals.sum();
      entry.lastActive = refusals == entry.swept ? entry.lastActive : now;
      entry.swept = refusals;
    }
    narrowEachSet(
        set ->
            set.filter(entry -> now - entry.lastActive < QUIET_NANOS)
                .sorted(Comparator.comparingLong(entry -> -entry.swept))
                .limit(SET_SIZE - 1));
  }

  private void narrowEachSet(UnaryOperator<Stream<Entry>> narrowing) {
    for (int i = 0; i < SETS; i++) {
      if (sets.get(i).length > 0) {
        sets.set(i, narrowing.apply(Arrays.stream(sets.get(i))).toArray(Entry[]::new));
      }
    }
  }

  private static int indexOf(long key) {
    return (int) key & (SETS - 1);
  }
}
