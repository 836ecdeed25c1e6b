package dev.weir.policy;

import dev.weir.limit.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Until when each asynchronous attempt may keep its permits. Its verdict may never come. */
final class Leases {
  /** A check that is slower than this has as good as failed. */
  private static final long SILENT_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** The host's check may go on after a cancellation, and then its verdict still holds a permit. */
  private static final long CANCELLED_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Bounds their memory, however fast a host takes calls that it never ends. */
  private static final int CAPACITY = 8192;

  private final Clock clock;
  private final Map<Attempt, Long> deadlines = new LinkedHashMap<>();

  Leases(Clock clock) {
    this.clock = clock;
  }

  /**
   * Returns the oldest attempt, whose lease is over, if there are too many.
   *
   * @param ofOneCaller the most that one caller can hold, which must not push out its own
   */
  synchronized @Nullable Attempt start(Attempt attempt, long windowNanos, int ofOneCaller) {
    deadlines.putIfAbsent(attempt, clock.nanos() + Math.min(SILENT_NANOS, windowNanos));
    if (deadlines.size() <= CAPACITY + ofOneCaller) {
      return null;
    }
    Attempt oldest = deadlines.keySet().iterator().next();
    deadlines.remove(oldest);
    return oldest;
  }

  synchronized void extend(Attempt attempt, long nanos) {
    deadlines.put(attempt, clock.nanos() + nanos);
  }

  synchronized void shorten(Attempt attempt) {
    long soon = clock.nanos() + CANCELLED_NANOS;
    deadlines.computeIfPresent(attempt, (same, end) -> soon - end < 0 ? soon : end);
  }

  synchronized void end(Attempt attempt) {
    deadlines.remove(attempt);
  }

  synchronized List<Attempt> takeOverdue() {
    long now = clock.nanos();
    List<Attempt> overdue = new ArrayList<>();
    deadlines
        .entrySet()
        .removeIf(lease -> now - lease.getValue() >= 0 && overdue.add(lease.getKey()));
    return overdue;
  }
}
