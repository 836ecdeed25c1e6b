package dev.weir.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a limit refuses most, in fixed memory.
 *
 * <p>A key belongs to one small set of places. While that has room, it is counted exactly. Once it
 * is full, a sample of the refusals of other keys wears down its weakest entry, and takes its place
 * when they outnumber its own. So a key that is refused often stays, and a flood of keys that are
 * refused once costs next to nothing.
 */
final class RefusedKeys {
  private static final int SETS = 32;
  private static final int PLACES_IN_SET = 4;
  private static final int SAMPLE_EVERY = 256;
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(10);

  /** One listed key. The lock guards what is not final. */
  static final class Entry {
    final long key;
    final KeyMaker.Name name;
    final LongAdder refusals = new LongAdder();
    private long worn;
    private long swept;
    private long lastActive;

    private Entry(long key, KeyMaker.Name name) {
      this.key = key;
      this.name = name;
      refusals.increment();
    }

    private long strength() {
      return refusals.sum() - worn;
    }
  }

  private final AtomicReferenceArray<@Nullable Entry> places =
      new AtomicReferenceArray<>(SETS * PLACES_IN_SET);

  /** Counts a refusal, or returns false if the key is to be named and given to {@link #add}. */
  boolean count(long key) {
    int first = firstPlace(key);
    boolean hasRoom = false;
    for (int place = first; place < first + PLACES_IN_SET; place++) {
      Entry entry = places.get(place);
      if (entry != null && entry.key == key) {
        entry.refusals.increment();
        return true;
      }
      hasRoom |= entry == null;
    }
    return !hasRoom && (ThreadLocalRandom.current().nextInt(SAMPLE_EVERY) != 0 || !wearDown(first));
  }

  /** Tells whether that has freed a place. */
  private synchronized boolean wearDown(int first) {
    int weakest = first;
    long least = Long.MAX_VALUE;
    for (int place = first; place < first + PLACES_IN_SET; place++) {
      Entry entry = places.get(place);
      long strength = entry == null ? Long.MIN_VALUE : entry.strength();
      if (strength < least) {
        least = strength;
        weakest = place;
      }
    }
    Entry entry = places.get(weakest);
    if (entry != null && least > SAMPLE_EVERY) {
      entry.worn += SAMPLE_EVERY;
      return false;
    }
    places.set(weakest, null);
    return true;
  }

  synchronized void add(long key, KeyMaker.Name name) {
    int first = firstPlace(key);
    int free = -1;
    for (int place = first; place < first + PLACES_IN_SET; place++) {
      Entry entry = places.get(place);
      if (entry == null) {
        free = place;
      } else if (entry.key == key) {
        entry.refusals.increment();
        return;
      }
    }
    if (free >= 0) {
      places.set(free, new Entry(key, name));
    }
  }

  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (int place = 0; place < places.length(); place++) {
      Entry entry = places.get(place);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }

  synchronized void remove(long key) {
    int first = firstPlace(key);
    for (int place = first; place < first + PLACES_IN_SET; place++) {
      Entry entry = places.get(place);
      if (entry != null && entry.key == key) {
        places.set(place, null);
      }
    }
  }

  void clear() {
    for (Entry entry : entries()) {
      remove(entry.key);
    }
  }

  /** Drops the keys that have not been refused for a while. */
  synchronized void sweep(long now) {
    for (Entry entry : entries()) {
      long refusals = entry.refusals.sum();
      if (refusals != entry.swept) {
        entry.swept = refusals;
        entry.lastActive = now;
      } else if (now - entry.lastActive >= QUIET_NANOS) {
        remove(entry.key);
      }
    }
  }

  private static int firstPlace(long key) {
    return ((int) key & (SETS - 1)) * PLACES_IN_SET;
  }
}
