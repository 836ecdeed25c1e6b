package dev.weir.limit;

import org.jspecify.annotations.Nullable;

/**
 * One stripe of a {@link Table}: a hash table in flat arrays, so that adding an entry allocates
 * nothing and gives the collector nothing to trace. Each row is also in one of a few lists, in the
 * order of their last use. The first rows are the heads of those lists.
 *
 * <p>The stripe's lock guards it. {@link #find} and {@link #attachment} may give a wrong answer
 * without that lock, but neither throws nor hangs.
 */
final class Rows {
  /** No key's row has this number. */
  static final int NONE = 0;

  /** A list for each rank, and the last for the keys that are waiting. */
  static final int LISTS = Retention.RANKS + 1;

  // The longs of a row. LINKS and CHAIN each hold two ints.
  private static final int KEY = 0;
  private static final int VALUE = 1;
  private static final int TIME = 2;
  private static final int LINKS = 3;
  private static final int CHAIN = 4;
  private static final int LENGTH = 5;

  // The high int of CHAIN: a count, and below it the row's list plus one, or zero if it is free.
  private static final int LIST_BITS = 4;
  private static final long LOW = 0xffff_ffffL;

  final int capacity;
  private final long[] cells;
  private final @Nullable Object[] attachments;
  private final int[] buckets;
  private final int[] listSizes = new int[LISTS];
  private int size;
  private int firstFree = NONE;

  /** The longs in all attached arrays. */
  private long attachedLongs;

  Rows(int capacity) {
    this.capacity = capacity;
    cells = new long[(LISTS + capacity) * LENGTH];
    attachments = new Object[LISTS + capacity];
    buckets = new int[2 * Integer.highestOneBit(capacity)];
    for (int list = 0; list < LISTS; list++) {
      link(list, list);
    }
  }

  int find(long key) {
    int row = buckets[bucket(key)];
    for (int steps = capacity; row != NONE && steps > 0; steps--) {
      if (key(row) == key) {
        return row;
      }
      row = low(row, CHAIN);
    }
    return NONE;
  }

  /** There must be room. The row is the newest of the first list, and is yet to be written. */
  int add(long key) {
    int row = firstFree == NONE ? LISTS + size : firstFree;
    firstFree = low(row, CHAIN);
    size++;
    cells[row * LENGTH + KEY] = key;
    cells[row * LENGTH + CHAIN] = buckets[bucket(key)];
    buckets[bucket(key)] = row;
    append(row, 0);
    return row;
  }

  void remove(int row) {
    int bucket = bucket(key(row));
    int after = low(row, CHAIN);
    if (buckets[bucket] == row) {
      buckets[bucket] = after;
    } else {
      int before = buckets[bucket];
      while (low(before, CHAIN) != row) {
        before = low(before, CHAIN);
      }
      setLow(before, CHAIN, after);
    }
    unlink(row);
    attach(row, null);
    cells[row * LENGTH + CHAIN] = firstFree;
    firstFree = row;
    size--;
  }

  void read(int row, Entry into) {
    into.value = cells[row * LENGTH + VALUE];
    into.time = cells[row * LENGTH + TIME];
    into.count = high(row, CHAIN) >>> LIST_BITS;
    into.attachment = attachments[row];
  }

  /** A row that has been used, or changes its list, becomes the newest there. */
  void write(int row, Entry entry, int list) {
    boolean used =
        entry.time != cells[row * LENGTH + TIME] || entry.count > high(row, CHAIN) >>> LIST_BITS;
    if (list != listOf(row) || (used && newer(row) != list)) {
      unlink(row);
      append(row, list);
    }
    cells[row * LENGTH + VALUE] = entry.value;
    cells[row * LENGTH + TIME] = entry.time;
    setHigh(row, CHAIN, entry.count << LIST_BITS | (list + 1));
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
    return (high(row, CHAIN) & ((1 << LIST_BITS) - 1)) - 1;
  }

  /** After a list's head comes its oldest row, and after its newest the head again. */
  int newer(int row) {
    return low(row, LINKS);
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
    link(high(list, LINKS), row);
    link(row, list);
    setHigh(row, CHAIN, list + 1);
    listSizes[list]++;
  }

  private void unlink(int row) {
    link(high(row, LINKS), newer(row));
    listSizes[listOf(row)]--;
  }

  private void link(int older, int newer) {
    setLow(older, LINKS, newer);
    setHigh(newer, LINKS, older);
  }

  private int bucket(long key) {
    return (int) key & (buckets.length - 1);
  }

  private int low(int row, int column) {
    return (int) cells[row * LENGTH + column];
  }

  private int high(int row, int column) {
    return (int) (cells[row * LENGTH + column] >>> 32);
  }

  private void setLow(int row, int column, int value) {
    cells[row * LENGTH + column] = (cells[row * LENGTH + column] & ~LOW) | value;
  }

  private void setHigh(int row, int column, int value) {
    cells[row * LENGTH + column] = (cells[row * LENGTH + column] & LOW) | (long) value << 32;
  }
}
