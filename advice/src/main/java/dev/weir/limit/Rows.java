package dev.weir.limit;

import org.jspecify.annotations.Nullable;

/**
 * One stripe of a {@link Table}: a hash table in flat arrays, so that adding an entry allocates
 * nothing and gives the collector nothing to trace. Each row is also in one of a few lists, in the
 * order of their last use. The first rows are the heads of those lists.
 *
 * <p>An open-addressed index finds the rows. Beside a row's number, each slot has the top bits of
 * its key, so that a flood's misses and evictions seldom read a row that is not in the cache.
 *
 * <p>The stripe's lock guards it. {@link #find} and {@link #attachment} may give a wrong answer
 * without that lock, but neither throws nor hangs.
 */
final class Rows {
  /** No key's row has this number. */
  static final int NONE = 0;

  /** A list for each rank, and the last for the keys that are waiting. */
  static final int LISTS = Retention.RANKS + 1;

  // The longs of a row. LINKS holds the older and the newer row, or the next free one.
  private static final int KEY = 0;
  private static final int VALUE = 1;
  private static final int TIME = 2;
  private static final int LINKS = 3;
  private static final int STATE = 4;
  private static final int LENGTH = 5;

  // STATE holds a count, and below it the row's list plus one, or zero if it is free.
  private static final int LIST_BITS = 4;
  private static final long LOW = 0xffff_ffffL;

  final int capacity;
  private final long[] cells;
  private final @Nullable Object[] attachments;
  private final int[] slots;
  private final int rowMask;
  private final int homeShift;
  private final int[] listSizes = new int[LISTS];
  private int size;
  private int firstFree = NONE;

  /** The longs in all attached arrays. */
  private long attachedLongs;

  Rows(int capacity) {
    this.capacity = capacity;
    cells = new long[(LISTS + capacity) * LENGTH];
    attachments = new Object[LISTS + capacity];
    slots = new int[2 * Integer.highestOneBit(capacity + capacity / 2)];
    rowMask = 2 * Integer.highestOneBit(LISTS + capacity) - 1;
    homeShift = Integer.numberOfLeadingZeros(slots.length - 1);
    for (int list = 0; list < LISTS; list++) {
      link(list, list);
    }
  }

  int find(long key) {
    int at = home((int) key);
    for (int steps = slots.length; steps > 0; steps--, at = after(at)) {
      int slot = slots[at];
      if (slot == NONE) {
        break;
      } else if (((slot ^ (int) key) & ~rowMask) == 0 && key(slot & rowMask) == key) {
        return slot & rowMask;
      }
    }
    return NONE;
  }

  /** There must be room. The row is the newest of the first list, and is yet to be written. */
  int add(long key) {
    int row = firstFree == NONE ? LISTS + size : firstFree;
    firstFree = newer(row);
    size++;
    cells[row * LENGTH + KEY] = key;
    int at = home((int) key);
    while (slots[at] != NONE) {
      at = after(at);
    }
    slots[at] = ((int) key & ~rowMask) | row;
    append(row, 0);
    return row;
  }

  /** Moves later slots back into the gap, so that no look-up stops short of them. */
  void remove(int row) {
    int gap = home((int) key(row));
    while ((slots[gap] & rowMask) != row) {
      gap = after(gap);
    }
    // In a very large stripe, a row's number leaves a slot too few bits to tell its home.
    boolean slotKnowsHome = rowMask >>> homeShift == 0;
    int mask = slots.length - 1;
    for (int later = after(gap), slot; (slot = slots[later]) != NONE; later = after(later)) {
      int home = home(slotKnowsHome ? slot : (int) key(slot & rowMask));
      if (((later - home) & mask) >= ((later - gap) & mask)) {
        slots[gap] = slot;
        gap = later;
      }
    }
    slots[gap] = NONE;
    unlink(row);
    attach(row, null);
    cells[row * LENGTH + STATE] = 0;
    cells[row * LENGTH + LINKS] = firstFree;
    firstFree = row;
    size--;
  }

  void read(int row, Entry into) {
    into.value = cells[row * LENGTH + VALUE];
    into.time = cells[row * LENGTH + TIME];
    into.count = count(row);
    into.attachment = attachments[row];
  }

  /** A row that has been used, or changes its list, becomes the newest there. */
  void write(int row, Entry entry, int list) {
    boolean used = entry.time != cells[row * LENGTH + TIME] || entry.count > count(row);
    if (list != listOf(row) || (used && newer(row) != list)) {
      unlink(row);
      append(row, list);
    }
    cells[row * LENGTH + VALUE] = entry.value;
    cells[row * LENGTH + TIME] = entry.time;
    cells[row * LENGTH + STATE] = (long) entry.count << LIST_BITS | (list + 1);
    attach(row, entry.attachment);
  }

  /** A copy with another capacity, whose lists are in the same order. */
  Rows resized(int newCapacity) {
    Rows resized = new Rows(newCapacity);
    Entry entry = new Entry();
    for (int list = 0; list < LISTS; list++) {
      for (int row = newer(list); row != list; row = newer(row)) {
        read(row, entry);
        resized.write(resized.add(key(row)), entry, list);
      }
    }
    return resized;
  }

  long key(int row) {
    return cells[row * LENGTH + KEY];
  }

  @Nullable Object attachment(int row) {
    return attachments[row];
  }

  /** Negative for a free row. */
  int listOf(int row) {
    return ((int) cells[row * LENGTH + STATE] & ((1 << LIST_BITS) - 1)) - 1;
  }

  /** After a list's head comes its oldest row, and after its newest the head again. */
  int newer(int row) {
    return (int) cells[row * LENGTH + LINKS];
  }

  int size() {
    return size;
  }

  int size(int list) {
    return listSizes[list];
  }

  long attachedLongs() {
    return attachedLongs;
  }

  private void attach(int row, @Nullable Object attachment) {
    if (attachments[row] != attachment) {
      attachedLongs += longsOf(attachment) - longsOf(attachments[row]);
      attachments[row] = attachment;
    }
  }

  private static int longsOf(@Nullable Object attachment) {
    return attachment instanceof long[] longs ? longs.length : 0;
  }

  private void append(int row, int list) {
    link(older(list), row);
    link(row, list);
    cells[row * LENGTH + STATE] = list + 1L;
    listSizes[list]++;
  }

  private void unlink(int row) {
    link(older(row), newer(row));
    listSizes[listOf(row)]--;
  }

  private void link(int older, int newer) {
    cells[older * LENGTH + LINKS] = (cells[older * LENGTH + LINKS] & ~LOW) | newer;
    cells[newer * LENGTH + LINKS] = (cells[newer * LENGTH + LINKS] & LOW) | (long) older << 32;
  }

  private int older(int row) {
    return (int) (cells[row * LENGTH + LINKS] >>> 32);
  }

  private int count(int row) {
    return (int) (cells[row * LENGTH + STATE] >>> LIST_BITS);
  }

  private int home(int keyBits) {
    return keyBits >>> homeShift;
  }

  private int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
