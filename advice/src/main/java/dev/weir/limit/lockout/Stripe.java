package dev.weir.limit.lockout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One stripe of a {@link RowTable}: an open-addressed hash table. A slot has its row's rank in the
 * low bits of the key, so that a flood's look-ups and evictions seldom read a row that is not in
 * the processor's cache.
 */
final class Stripe {
  private static final int RANK_BITS = 3;
  private static final long RANK = (1 << RANK_BITS) - 1;
  private static final int FEWEST_SLOTS = 4;

  /** The sum of its rows' weights. */
  long weight;

  /** A right login leaves its row empty. The next one takes it, and so allocates nothing. */
  @Nullable Row spare;

  private long[] slots = new long[FEWEST_SLOTS];
  private @Nullable Row[] rows = new Row[FEWEST_SLOTS];
  private final int[] rowsOfRank = new int[Row.WAITING + 1];
  private int size;
  private int nextPruned;

  /** The key's slot, or the free one where it would go. */
  int slotOf(long key) {
    int slot = home(key);
    while (slots[slot] != 0 && (slots[slot] ^ key) >>> RANK_BITS != 0) {
      slot = after(slot);
    }
    return slot;
  }

  /** Without the lock it may give a wrong answer, but it neither throws nor hangs. */
  @Nullable Row find(long key) {
    long[] keys = slots;
    @Nullable Row[] values = rows;
    int mask = Math.min(keys.length, values.length) - 1;
    for (int step = 0; step <= mask; step++) {
      int slot = ((int) (key >>> RANK_BITS) + step) & mask;
      if (keys[slot] == 0 || (keys[slot] ^ key) >>> RANK_BITS == 0) {
        return keys[slot] == 0 ? null : values[slot];
      }
    }
    return null;
  }

  @Nullable Row row(int slot) {
    return slot < 0 || slots[slot] == 0 ? null : rows[slot];
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(Row row) {
    if (4 * ++size > 3 * slots.length) {
      resize(2 * slots.length);
    }
    int slot = slotOf(row.key);
    slots[slot] = (row.key & ~RANK) | Row.EMPTY;
    rows[slot] = row;
    rowsOfRank[Row.EMPTY]++;
    weight += row.weight;
  }

  /** Moves later rows back into the gap, so that no look-up stops short of them. */
  @SuppressWarnings("NullAway") // The slot is in use.
  void remove(int slot) {
    size--;
    rowsOfRank[rankAt(slot)]--;
    weight -= rows[slot].weight;
    int mask = slots.length - 1;
    int gap = slot;
    for (int later = after(gap); slots[later] != 0; later = after(later)) {
      if (((later - home(slots[later])) & mask) >= ((later - gap) & mask)) {
        slots[gap] = slots[later];
        rows[gap] = rows[later];
        gap = later;
      }
    }
    slots[gap] = 0;
    rows[gap] = null;
  }

  /** Returns the rank that the row had. */
  int setRank(int slot, int rank) {
    int before = rankAt(slot);
    if (rank != before) {
      slots[slot] += rank - before;
      rowsOfRank[before]--;
      rowsOfRank[rank]++;
    }
    return before;
  }

  int count(int leastRank, int mostRank) {
    int count = 0;
    for (int rank = leastRank; rank <= mostRank; rank++) {
      count += rowsOfRank[rank];
    }
    return count;
  }

  /**
   * The first slot from a key's home on that has a wanted row of these ranks; negative if none has.
   * Keys are scattered, so that is as good as a random one, and it is in the cache already.
   */
  int pick(long key, int leastRank, int mostRank, Predicate<Row> wanted) {
    for (int step = 0; step < slots.length; step++) {
      int slot = (home(key) + step) & (slots.length - 1);
      if (rankAt(slot) >= leastRank && rankAt(slot) <= mostRank && wanted.test(rows[slot])) {
        return slot;
      }
    }
    return -1;
  }

  List<Row> rows(int leastRank) {
    return rows(0, count(leastRank, Row.WAITING) == 0 ? 0 : slots.length, leastRank);
  }

  /** The rows of the next of so many parts, of which none has fewer slots than {@code fewest}. */
  List<Row> nextRows(int fewest, int parts) {
    int steps = size == 0 ? 0 : Math.min(slots.length, Math.max(fewest, slots.length / parts));
    nextPruned += steps;
    return rows(nextPruned - steps, steps, Row.EMPTY);
  }

  private List<Row> rows(int from, int steps, int leastRank) {
    List<Row> found = steps == 0 ? List.of() : new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      int slot = (from + step) & (slots.length - 1);
      if (rankAt(slot) >= leastRank) {
        found.add(rows[slot]);
      }
    }
    return found;
  }

  void shrink() {
    spare = null;
    if (slots.length > FEWEST_SLOTS && size < slots.length / 8) {
      resize(Math.max(FEWEST_SLOTS, 4 * Integer.highestOneBit(size)));
    }
  }

  private void resize(int length) {
    long[] oldSlots = slots;
    @Nullable Row[] oldRows = rows;
    // Both are allocated first, so that running out of memory leaves the stripe as it was.
    long[] newSlots = new long[length];
    rows = new Row[length];
    slots = newSlots;
    for (int old = 0; old < oldSlots.length; old++) {
      if (oldSlots[old] != 0) {
        int slot = slotOf(oldSlots[old]);
        slots[slot] = oldSlots[old];
        rows[slot] = oldRows[old];
      }
    }
  }

  private int rankAt(int slot) {
    return (int) (slots[slot] & RANK);
  }

  private int home(long key) {
    return (int) (key >>> RANK_BITS) & (slots.length - 1);
  }

  private int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
