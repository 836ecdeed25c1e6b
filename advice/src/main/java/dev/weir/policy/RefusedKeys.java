package dev.weir.policy;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a limit refuses most, in fixed memory.
 *
 * <p>A key belongs to one small set of slots, and is listed if that has room. Each sweep drops the
 * least refused key of a full set, so a key that is refused often soon gets in, and stays.
 */
final class RefusedKeys {
  private static final int SETS = 32;
  private static final int SLOTS_IN_SET = 4;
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

  private final AtomicReferenceArray<@Nullable Entry> slots =
      new AtomicReferenceArray<>(SETS * SLOTS_IN_SET);

  /** Counts a refusal, or returns false if the key is to be named and given to {@link #add}. */
  boolean count(long key) {
    int first = firstSlot(key);
    boolean hasRoom = false;
    for (int slot = first; slot < first + SLOTS_IN_SET; slot++) {
      Entry entry = slots.get(slot);
      if (entry != null && entry.key == key) {
        entry.refusals.increment();
        return true;
      }
      hasRoom |= entry == null;
    }
    return !hasRoom;
  }

  synchronized void add(long key, KeyMaker.Name name) {
    if (!count(key)) {
      int slot = firstSlot(key);
      while (slots.get(slot) != null) {
        slot++;
      }
      slots.set(slot, new Entry(key, name));
    }
  }

  List<Entry> entries() {
    return entries(0, slots.length());
  }

  private List<Entry> entries(int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(slots::get)
        .filter(Objects::nonNull)
        .toList();
  }

  synchronized void remove(long key) {
    int first = firstSlot(key);
    for (int slot = first; slot < first + SLOTS_IN_SET; slot++) {
      Entry entry = slots.get(slot);
      if (entry != null && entry.key == key) {
        slots.set(slot, null);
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
    for (int first = 0; first < slots.length(); first += SLOTS_IN_SET) {
      List<Entry> set = entries(first, SLOTS_IN_SET);
      if (set.size() == SLOTS_IN_SET) {
        remove(Collections.min(set, Comparator.comparingLong(entry -> entry.swept)).key);
      }
    }
  }

  private static int firstSlot(long key) {
    return ((int) key & (SETS - 1)) * SLOTS_IN_SET;
  }
}
