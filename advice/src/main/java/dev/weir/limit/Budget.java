package dev.weir.limit;

import org.jspecify.annotations.Nullable;

/**
 * So many calls per key in a fixed window that opens with the key's first call. A refused call
 * spends nothing, and a full table drops its oldest window.
 */
public final class Budget {
  private static final int MIN_CAPACITY = 16;

  private final Clock clock;
  private volatile BudgetRule rule;
  private volatile WindowRing windows = new WindowRing(MIN_CAPACITY);

  /** The latest time at which windows were opened or dropped. The lock guards it. */
  private long latest;

  public Budget(BudgetRule rule, Clock clock) {
    latest = clock.nanos();
    this.rule = rule;
    this.clock = clock;
  }

  /** Changes the numbers; open windows and their calls stay. */
  public void setRule(BudgetRule rule) {
    this.rule = rule;
  }

  /**
   * Returns zero if the call is admitted, or else the nanoseconds until its window ends.
   *
   * @param key a {@link Digest}
   */
  public long spend(long key) {
    long now = clock.nanos();
    long wait = windows.spend(key, now, rule);
    return wait == WindowRing.NO_WINDOW ? spendOrOpen(key, now) : wait;
  }

  private synchronized long spendOrOpen(long key, long arrival) {
    // A call that was held up must not reopen a dropped window, or open one out of order.
    long now = arrival - latest > 0 ? arrival : latest;
    latest = now;
    BudgetRule current = rule;
    long wait = windows.spend(key, now, current);
    if (wait != WindowRing.NO_WINDOW) {
      return wait;
    }
    makeRoom(now, current);
    windows.open(key, now, 1);
    return 0;
  }

  /** What another copy of this budget must apply to match calls that were admitted here. */
  public synchronized @Nullable Change spending(long key, int calls) {
    return windows.spending(key, calls);
  }

  /** Applies a change that another copy made, so that the two copies' windows end together. */
  public synchronized void apply(Change change) {
    BudgetRule current = rule;
    long now = clock.nanos();
    long age = now - change.at();
    int calls = (int) Math.min(change.amount(), current.maxCalls());
    if (change.kind() == Change.Kind.CLEAR) {
      windows.trim(now, age, current.maxEntries());
    } else if (calls > 0
        && age < current.windowNanos()
        && !windows.add(change.label(), calls, now, current)) {
      makeRoom(now, current);
      windows.adopt(change.label(), change.at(), calls);
    }
  }

  private void makeRoom(long now, BudgetRule current) {
    if (windows.size() >= Math.min(windows.capacity(), current.maxEntries())) {
      windows.trim(now, current.windowNanos(), current.maxEntries() - 1);
      if (windows.size() == windows.capacity()) {
        windows = windows.resized(2 * windows.capacity());
      }
    }
  }

  /** Drops the windows that have ended, and gives their memory back. */
  public synchronized void sweep() {
    latest = clock.nanos();
    windows.trim(latest, rule.windowNanos(), rule.maxEntries());
    if (windows.capacity() > MIN_CAPACITY && windows.size() < windows.capacity() / 8) {
      windows = windows.resized(Math.max(MIN_CAPACITY, 4 * Integer.highestOneBit(windows.size())));
    }
  }

  /** Returns the change that does the same to another copy. */
  public synchronized Change clear() {
    long now = clock.nanos();
    windows.trim(now, 0, 0);
    windows = windows.resized(MIN_CAPACITY);
    return Change.clear(now);
  }

  /** The calls ever admitted by this copy. */
  public synchronized long admitted() {
    return windows.admitted();
  }

  public synchronized int size() {
    return windows.size();
  }
}
