package dev.weir.limit.budget;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.LongStream;

/**
 * A queue of windows that can be searched by key, in flat arrays: opening one allocates nothing and
 * gives the collector nothing to trace.
 *
 * <p>Windows are numbered as they open. Hash chains link numbers, newest first, and a chain stops
 * at the first number that has left the ring. Dropping the oldest window therefore touches no
 * chain. A chain's head also has a bit set for each of its keys, so most new keys are told apart
 * without reading rows, which in a full table are not in the processor's cache.
 *
 * <p>{@link #spend} needs no lock. Whoever rewrites a row closes it first, and gives it a new stamp
 * beside its calls, so a compare-and-set that was meant for the old contents fails. The stripe's
 * lock guards everything else.
 */
final class WindowRing {
  /** From {@link #spend}: the call must be decided under the lock. */
  static final long UNDECIDED = -1;

  /** From {@link #find}. Numbers start above it, so an empty chain has always left the ring. */
  static final long ABSENT = 0;

  static final int MIN_CAPACITY = 2;

  private static final int KEY = 0;
  private static final int START = 1;
  private static final int STATE = 2;

  /** The window's {@link Tag}, and below it how many numbers back its chain goes on. */
  private static final int LINK = 3;

  private static final int ROW_LENGTH = 4;

  /** A state is a stamp, this bit, and the calls. It is set if the row was rewritten in place. */
  private static final long REWRITTEN = 1L << 32;

  private static final long STAMP = REWRITTEN << 1;

  /** The low bits of a chain's head. The rest hold the numbers of centuries of flooding. */
  private static final int KEY_BITS = 8;

  private final AtomicLongArray rows;
  private final long[] chains;

  /** Read without the lock: a stale value only leads to rows that are closed or of other keys. */
  private long oldest = 1;

  private long next = 1;
  private long stamp;

  /**
   * @param capacity a power of two
   */
  WindowRing(int capacity) {
    rows = new AtomicLongArray(capacity * ROW_LENGTH);
    chains = new long[capacity];
  }

  /** Returns zero if a call was spent, the wait if none is left, or {@link #UNDECIDED}. */
  long spend(long number, long key, long now, BudgetRule rule) {
    int row = rowOf(number);
    while (true) {
      long state = rows.getAcquire(row + STATE);
      // Another thread may have opened the window just after this one read the clock.
      long age = Math.max(0, now - rows.getAcquire(row + START));
      if (rows.getAcquire(row + KEY) != key
          || age >= rule.windowNanos()
          || rule.hasEnded(age, (int) state)) {
        return UNDECIDED;
      }
      long wait = rule.waitFor(age, (int) state);
      if (wait == 0
          ? rows.compareAndSet(row + STATE, state, state + 1)
          : rows.getAcquire(row + STATE) == state) {
        return wait;
      }
    }
  }

  /** The number of the key's window, which may have ended, or {@link #ABSENT}. */
  long find(long key) {
    long first = oldest;
    long head = chains[chainOf(key)];
    long number = (head & bitOf(key)) == 0 ? ABSENT : head >>> KEY_BITS;
    while (number >= first) {
      int row = rowOf(number);
      if (rows.getPlain(row + KEY) == key) {
        return number;
      }
      // A row that is being opened may have no link yet; never follow it in a circle.
      number -= Math.max(1, (int) rows.getPlain(row + LINK));
    }
    return ABSENT;
  }

  /** There must be room. */
  void open(long key, long start, int calls, int tag) {
    long number = next++;
    int row = rowOf(number);
    long head = chains[chainOf(key)];
    long previous = head >>> KEY_BITS;
    long earlierKeys = previous < oldest ? 0 : head & ((1 << KEY_BITS) - 1);

    rows.setPlain(row + KEY, key);
    rows.setPlain(row + START, start);
    rows.setPlain(
        row + LINK, (long) tag << Integer.SIZE | Math.min(number - previous, Integer.MAX_VALUE));
    rows.lazySet(row + STATE, (stamp += STAMP) | calls);
    chains[chainOf(key)] = number << KEY_BITS | earlierKeys | bitOf(key);
  }

  /** Returns the window's calls; no more can be spent in its row until it is rewritten. */
  int close(long number) {
    return (int) rows.getAndSet(rowOf(number) + STATE, 0L);
  }

  /** The row must be closed. */
  void rewrite(long number, long start, int calls) {
    int row = rowOf(number);
    rows.setPlain(row + START, start);
    rows.lazySet(row + STATE, (stamp += STAMP) | REWRITTEN | calls);
  }

  /** Changes an open window's calls, without keeping others from spending meanwhile. */
  void add(long number, int calls) {
    rows.getAndAdd(rowOf(number) + STATE, calls);
  }

  /** Returns its calls. */
  int dropOldest() {
    return close(oldest++);
  }

  /** To the end of this ring, or of another that has room. No call is lost. */
  void moveOldestTo(WindowRing other) {
    int row = rowOf(oldest);
    int tag = tag(oldest);
    other.open(rows.getPlain(row + KEY), rows.getPlain(row + START), dropOldest(), tag);
  }

  /** This ring, or one that has taken its windows and has room for one more. */
  WindowRing withRoom() {
    return size() < chains.length ? this : resized(2 * chains.length);
  }

  /** This ring, or a smaller one that has taken its windows. */
  WindowRing shrunk() {
    int fitting = Math.max(MIN_CAPACITY, 4 * Integer.highestOneBit(size()));
    return fitting < chains.length ? resized(fitting) : this;
  }

  private WindowRing resized(int capacity) {
    WindowRing resized = new WindowRing(capacity);
    while (size() > 0) {
      moveOldestTo(resized);
    }
    return resized;
  }

  long oldest() {
    return oldest;
  }

  int size() {
    return (int) (next - oldest);
  }

  boolean isFull() {
    return size() == chains.length;
  }

  long key(long number) {
    return rows.getPlain(rowOf(number) + KEY);
  }

  long start(long number) {
    return rows.getPlain(rowOf(number) + START);
  }

  int calls(long number) {
    return (int) state(number);
  }

  int tag(long number) {
    return (int) (rows.getPlain(rowOf(number) + LINK) >>> Integer.SIZE);
  }

  void setTag(long number, int tag) {
    int row = rowOf(number);
    rows.setPlain(row + LINK, (long) tag << Integer.SIZE | (int) rows.getPlain(row + LINK));
  }

  /** If so, its place in the ring may no longer tell its age. */
  boolean wasRewritten(long number) {
    return (state(number) & REWRITTEN) != 0;
  }

  long totalCalls() {
    return LongStream.range(oldest, next).map(this::calls).sum();
  }

  private long state(long number) {
    return rows.getAcquire(rowOf(number) + STATE);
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
