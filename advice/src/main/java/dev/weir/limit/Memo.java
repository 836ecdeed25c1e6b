package dev.weir.limit;

import dev.weir.limit.Change.Kind;
import java.util.concurrent.TimeUnit;

/** A number that is remembered for a time after it was last added to. It starts no wait. */
record Memo(long most, long memoryNanos) implements Rule.Level {
  /** A flood that only renews a memo must not be an event for each request. */
  private static final long RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  @Override
  public void age(Entry entry, long now) {
    if (now - entry.time >= memoryNanos) {
      entry.clear();
    }
  }

  @Override
  public int rank(Entry entry) {
    return 0;
  }

  @Override
  public int left(Entry entry, long now) {
    return mostLeft();
  }

  @Override
  public int mostLeft() {
    return 1;
  }

  @Override
  public long fail(Entry entry, long at, long amount) {
    if (entry.value != most || at - entry.time >= RENEWAL_NANOS) {
      entry.value = Math.min(most, entry.value + amount);
      entry.time = at;
    }
    return 0;
  }

  @Override
  public boolean forgive(Entry entry, long at, long amount) {
    entry.value = 0;
    entry.time = at;
    return true;
  }

  @Override
  public long level(Entry entry) {
    return entry.value;
  }

  @Override
  public long merge(Entry entry, Kind kind, long at, long level) {
    if (entry.isEmpty() || at - entry.time >= 0) {
      entry.value = Math.min(most, kind == Kind.RAISE ? Math.max(entry.value, level) : level);
      entry.time = at;
    }
    return 0;
  }
}
