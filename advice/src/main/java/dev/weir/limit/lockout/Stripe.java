package dev.weir.limit.lockout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stripe of a {@link RowTable}: an open-addressed hash table.
 *
 * <p>A slot has half of its row's key, and all that decides whether to drop the row. So a flood's
 * look-ups and evictions read no row, which would seldom be in the processor's cache.
 */
final class Stripe {
  // From its lowest bit up, a slot has a rank, whether the row is in use, an era and a weight.
  private static final int RANK = 0b111;
  private static final int IN_USE = 0b1000;
  private static final int NEXT_ERA = 0b1_0000;
  private static final int ERA = 0b111_0000;
  private static final int WEIGHT_SHIFT = 7;
  private static final int MOST_WEIGHT = -1 >>> WEIGHT_SHIFT;

  /** An era lasts until so large a part of the rows is new. */
  private static final int ERA_SHARE = 32;

  private static final int FEWEST_SLOTS = 4;

  /** The sum of its rows' weights. */
  long weight;

  /** The memory that the heap share knows it to hold. */
  long reportedBytes;

  /** How many overflow rows stand for its IPv4 addresses, and as many for its IPv6 addresses. */
  int sharedRows;

  /** A right login leaves its row empty. The next one takes it, and so allocates nothing. */
  @Nullable Row spare;

  private long[] slots = new long[FEWEST_SLOTS];
  private @Nullable Row[] rows = new Row[FEWEST_SLOTS];
  private final int[] rowsOfRank = new int[Row.WAITING + 1];
  private int size;
  private int nextPruned;
  private int era;
  private int newInEra;
  private boolean addedSinceShrink;

  /** Negative if the key has no row. Without the lock it may be wrong, but it never throws. */
  int slotOf(long key) {
    return slotOf(key, slots, rows);
  }

  private static int slotOf(long key, long[] slots, @Nullable Row[] rows) {
    int mask = Math.min(slots.length, rows.length) - 1;
    for (int step = 0; step <= mask && slots[((int) key + step) & mask] != 0; step++) {
      int slot = ((int) key + step) & mask;
      Row row = halfKey(slots[slot]) == (int) key ? rows[slot] : null;
      if (row != null && row.key == key) {
        return slot;
      }
    }
    return -1;
  }

  /** Without the lock it may give a wrong answer, but it neither throws nor hangs. */
  @Nullable Row find(long key) {
    @Nullable Row[] known = rows;
    int slot = slotOf(key, slots, known);
    return slot < 0 ? null : known[slot];
  }

  @SuppressWarnings("NullAway") // The slot has a row.
  Row row(int slot) {
    return rows[slot];
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** The row is in use until it is given a rank. */
  void add(Row row) {
    if (4 * (size + 1) > 3 * slots.length) {
      resize(2 * slots.length);
    }
    put(row.key << Integer.SIZE | era | IN_USE | Row.EMPTY, row);
    size++;
    addedSinceShrink = true;
    rowsOfRank[Row.EMPTY]++;
  }

  private void put(long marks, @Nullable Row row) {
    int slot = home(marks);
    while (slots[slot] != 0) {
      slot = after(slot);
    }
    slots[slot] = marks;
    rows[slot] = row;
  }

  /** Moves later rows back into the gap, so that no look-up stops short of them. */
  void remove(int slot) {
    size--;
    rowsOfRank[rankAt(slot)]--;
    weight -= weightAt(slot);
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

  /** Keeps the row from being dropped until it is given a rank, and makes it a recent one. */
  Row use(int slot) {
    slots[slot] = (slots[slot] & ~ERA) | era | IN_USE;
    return row(slot);
  }

  /** Returns the rank that the row had. */
  int setRank(int slot, int rank, boolean inUse) {
    int before = rankAt(slot);
    slots[slot] = (slots[slot] & ~(RANK | IN_USE)) | rank | (inUse ? IN_USE : 0);
    rowsOfRank[before]--;
    rowsOfRank[rank]++;
    if (before == Row.EMPTY && rank > Row.EMPTY && ++newInEra > size / ERA_SHARE) {
      newInEra = 0;
      era = (era + NEXT_ERA) & ERA;
    }
    return before;
  }

  /** Notes the weight that the row has now, and tells whether it has grown. */
  boolean weigh(int slot) {
    long growth = (long) Math.min(row(slot).weight, MOST_WEIGHT) - weightAt(slot);
    slots[slot] += growth << WEIGHT_SHIFT;
    weight += growth;
    return growth > 0;
  }

  int count(int leastRank, int mostRank) {
    int count = 0;
    for (int rank = leastRank; rank <= mostRank; rank++) {
      count += rowsOfRank[rank];
    }
    return count;
  }

  /**
   * The slot of another row of these ranks that is not in use; negative if there is none. Keys are
   * scattered, so the first after the spared row is as good as a random one, and is in the cache.
   * One that was used in this era or the last comes last, or a flood could drop the count of a
   * guesser between two of its guesses.
   */
  int pick(Row spared, int leastRank, int mostRank) {
    int recent = -1;
    for (int step = 0; step < slots.length; step++) {
      int slot = ((int) spared.key + step) & (slots.length - 1);
      boolean ranked = rankAt(slot) >= leastRank && rankAt(slot) <= mostRank;
      if (ranked && (slots[slot] & IN_USE) == 0 && rows[slot] != spared) {
        if (((era - (slots[slot] & ERA)) & ERA) > NEXT_ERA) {
          return slot;
        }
        recent = recent < 0 ? slot : recent;
      }
    }
    return recent;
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
    spare = addedSinceShrink ? spare : null;
    addedSinceShrink = false;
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
        put(oldSlots[old], oldRows[old]);
      }
    }
  }

  private int rankAt(int slot) {
    return (int) slots[slot] & RANK;
  }

  private int weightAt(int slot) {
    return (int) slots[slot] >>> WEIGHT_SHIFT;
  }

  private static int halfKey(long marks) {
    return (int) (marks >>> Integer.SIZE);
  }

  private int home(long marks) {
    return halfKey(marks) & (slots.length - 1);
  }

  private int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
