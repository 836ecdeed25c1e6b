package dev.weir.limit;

import java.util.Arrays;

/**
 * So many failures in a sliding window start a lockout, after which the count starts from zero.
 *
 * <p>An entry's time and value are those of its newest failure and that failure's label. From two
 * failures on, all of them are attached as pairs of time and label, oldest first.
 *
 * @param memoryNanos how long an entry keeps its value when it has no failure left in the window
 */
record SlidingWindow(int maxAttempts, long windowNanos, long lockoutNanos, long memoryNanos)
    implements Rule {
  @Override
  public void age(Entry entry, long now) {
    drop(entry, now - windowNanos, true, 0);
    if (entry.count == 0 && (memoryNanos == 0 || now - entry.time >= memoryNanos)) {
      entry.value = 0;
    }
  }

  @Override
  public int rank(Entry entry) {
    return Math.min(2, 3 * entry.count / maxAttempts);
  }

  @Override
  public int left(Entry entry, long now) {
    // A new rule can put maxAttempts below the count; one attempt must still get its verdict.
    return Math.max(1, maxAttempts - entry.count);
  }

  @Override
  public int mostLeft() {
    return maxAttempts;
  }

  @Override
  public long fail(Entry entry, long at, long label) {
    if (entry.isWaiting()) {
      return 0;
    }
    boolean locks = entry.count + 1 >= maxAttempts;
    if (entry.count > 0 && !locks) {
      insert(entry, at, label);
    }
    if (entry.count == 0 || at - entry.time >= 0) {
      entry.time = at;
      entry.value = label;
    }
    if (!locks) {
      entry.count++;
      return 0;
    }
    entry.count = 0;
    entry.attachment = null;
    return lockoutNanos;
  }

  @Override
  public boolean stillCounts(long ageNanos) {
    return ageNanos < windowNanos;
  }

  /** A failure made elsewhere can arrive after later ones. */
  private void insert(Entry entry, long at, long label) {
    long[] log =
        entry.attachment instanceof long[] all ? all : new long[] {entry.time, entry.value, 0, 0};
    if (log.length == 2 * entry.count) {
      log = Arrays.copyOf(log, 2 * Math.min(2 * entry.count, maxAttempts - 1));
    }
    int place = 2 * entry.count;
    for (; place > 0 && log[place - 2] - at > 0; place -= 2) {
      System.arraycopy(log, place - 2, log, place, 2);
    }
    log[place] = at;
    log[place + 1] = label;
    entry.attachment = log;
  }

  /** Clears the failures that have this label. */
  @Override
  public boolean forgive(Entry entry, long at, long label) {
    int before = entry.count;
    drop(entry, at, false, label);
    if (entry.count == 0) {
      entry.value = 0;
    }
    return entry.count < before;
  }

  @Override
  public void forget(Entry entry, long upTo) {
    drop(entry, upTo, true, 0);
    if (entry.count == 0) {
      entry.value = 0;
    }
  }

  private static void drop(Entry entry, long upTo, boolean anyLabel, long label) {
    if (!(entry.attachment instanceof long[] log)) {
      if (upTo - entry.time >= 0 && (anyLabel || entry.value == label)) {
        entry.count = 0;
      }
      return;
    }
    if (upTo - log[0] < 0) {
      return;
    }
    int kept = 0;
    for (int i = 0; i < 2 * entry.count; i += 2) {
      if (upTo - log[i] < 0 || !(anyLabel || log[i + 1] == label)) {
        System.arraycopy(log, i, log, 2 * kept++, 2);
      }
    }
    entry.count = kept;
    if (kept > 0) {
      entry.time = log[2 * kept - 2];
      entry.value = log[2 * kept - 1];
    }
    if (kept < 2) {
      entry.attachment = null;
    }
  }
}
