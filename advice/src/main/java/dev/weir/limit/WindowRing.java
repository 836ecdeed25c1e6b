package dev.weir.limit;

import dev.weir.caller.CallerId;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A budget's open windows, in flat arrays: opening one allocates nothing and gives the collector
 * nothing to trace.
 *
 * <p>Windows are numbered as they open, and all last equally long, so the ring's order is also the
 * order in which they end. Hash chains link numbers, newest first, and a chain stops at the first
 * number that has left the ring. Dropping the oldest window therefore touches no chain. A chain's
 * head also has a bit set for each of its keys, so most new keys are told apart without reading
 * rows, which in a full table are not in the processor's cache.
 *
 * <p>{@link #spend} needs no lock. A row's state holds its window's number beside its calls, so a
 * compare-and-set on a row that has been reused fails. The budget's lock guards everything else.
 */
final class WindowRing {
  /** From {@link #spend}: no open window was found. Certain only under the lock. */
  static final long NO_WINDOW = -1;

  private static final VarHandle ROWS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int KEY = 0;
  private static final int START = 1;
  private static final int STATE = 2;
  private static final int PREVIOUS = 3;
  private static final int ROW_LENGTH = 4;

  /** The state of a row that is unused or being rewritten; an open window has at least one call. */
  private static final long CLOSED = 0;

  /** The low bits of a chain's head. The rest hold the numbers of centuries of flooding. */
  private static final int KEY_BITS = 8;

  private final long[] rows;
  private final long[] chains;

  // Numbers start at one, so that an empty chain's zero has always left the ring.
  private volatile long oldest = 1;
  private long next = 1;

  /** The calls of the windows that have left, less those that were admitted elsewhere. */
  private long otherCalls;

  /**
   * @param capacity a power of two
   */
  WindowRing(int capacity) {
    rows = new long[capacity * ROW_LENGTH];
    chains = new long[capacity];
  }

  /** Returns zero if a call was spent, the wait if none is left, or {@link #NO_WINDOW}. */
  long spend(long key, long now, BudgetRule rule) {
    long number = find(key);
    if (number == 0) {
      return NO_WINDOW;
    }
    int row = rowOf(number);
    while (true) {
      long state = (long) ROWS.getAcquire(rows, row + STATE);
      long age = now - (long) ROWS.getAcquire(rows, row + START);
      if (state == CLOSED
          || (long) ROWS.getAcquire(rows, row + KEY) != key
          || age >= rule.windowNanos()) {
        return NO_WINDOW;
      }
      if ((int) state < rule.maxCalls()) {
        if (ROWS.compareAndSet(rows, row + STATE, state, state + 1)) {
          return 0;
        }
      } else if ((long) ROWS.getAcquire(rows, row + STATE) == state) {
        // Another thread may have opened the window just after this one read the clock.
        return rule.windowNanos() - Math.max(0, age);
      }
    }
  }

  /** Adds calls that were admitted elsewhere, and tells whether the key has an open window. */
  boolean add(long key, int calls, long now, BudgetRule rule) {
    long number = find(key);
    int row = rowOf(number);
    if (number == 0 || now - rows[row + START] >= rule.windowNanos()) {
      return false;
    }
    int left = rule.maxCalls() - (int) (long) ROWS.getAcquire(rows, row + STATE);
    long added = Math.max(0, Math.min(calls, left));
    ROWS.getAndAdd(rows, row + STATE, added);
    otherCalls -= added;
    return true;
  }

  /** Dates calls by the key's latest window. Those that it does not hold were in earlier ones. */
  @Nullable Change spending(long key, int calls) {
    long number = find(key);
    if (number == 0) {
      return null;
    }
    int row = rowOf(number);
    int held = Math.min(calls, (int) (long) ROWS.getAcquire(rows, row + STATE));
    return new Change(Change.Kind.SPEND, rows[row + START], CallerId.UNKNOWN, false, key, held);
  }

  private long find(long key) {
    long first = oldest;
    long head = chains[chainOf(key)];
    long number = (head & bitOf(key)) == 0 ? 0 : head >>> KEY_BITS;
    while (number >= first) {
      int row = rowOf(number);
      if (rows[row + KEY] == key) {
        return number;
      }
      // A reused row can point forwards; never follow it in a circle.
      number = Math.min(rows[row + PREVIOUS], number - 1);
    }
    return 0;
  }

  /** Opens a window whose calls were admitted elsewhere. There must be room. */
  void adopt(long key, long start, int calls) {
    open(key, start, calls);
    otherCalls -= calls;
  }

  /** There must be room. */
  void open(long key, long start, int calls) {
    long number = next++;
    int row = rowOf(number);
    long head = chains[chainOf(key)];
    long previous = head >>> KEY_BITS;
    long earlierKeys = previous < oldest ? 0 : head & ((1 << KEY_BITS) - 1);

    rows[row + KEY] = key;
    rows[row + START] = start;
    rows[row + PREVIOUS] = previous;
    ROWS.setRelease(rows, row + STATE, number << 32 | calls);
    chains[chainOf(key)] = number << KEY_BITS | earlierKeys | bitOf(key);
  }

  /** Drops the windows that have ended, then the oldest until at most {@code keep} are left. */
  void trim(long now, long windowNanos, int keep) {
    long first = oldest;
    while (first < next - keep
        || (first < next && now - rows[rowOf(first) + START] >= windowNanos)) {
      otherCalls += close(first++);
    }
    if (first != oldest) {
      oldest = first;
    }
  }

  /** Moves the windows to a new ring. Closing each row first means that no call is lost. */
  WindowRing resized(int capacity) {
    WindowRing resized = new WindowRing(capacity);
    for (long number = oldest; number < next; number++) {
      int row = rowOf(number);
      resized.open(rows[row + KEY], rows[row + START], close(number));
    }
    resized.otherCalls = otherCalls;
    return resized;
  }

  /** Returns the window's calls; no more can be spent in its row. */
  private int close(long number) {
    return (int) (long) ROWS.getAndSet(rows, rowOf(number) + STATE, CLOSED);
  }

  /** The calls ever admitted here. The windows count them anyway, which spares a call an atomic. */
  long admitted() {
    long calls = otherCalls;
    for (long number = oldest; number < next; number++) {
      calls += (int) (long) ROWS.getOpaque(rows, rowOf(number) + STATE);
    }
    return calls;
  }

  int size() {
    return (int) (next - oldest);
  }

  int capacity() {
    return chains.length;
  }

  private int rowOf(long number) {
    return ((int) number & (chains.length - 1)) * ROW_LENGTH;
  }

  private static long bitOf(long key) {
    return 1L << ((key >>> 32) & (KEY_BITS - 1));
  }

  private int chainOf(long key) {
    return (int) key & (chains.length - 1);
  }
}
