package dev.weir.agent.cluster;

import dev.weir.agent.thread.Interval;
import dev.weir.limit.Clock;
import java.util.Map;

/**
 * How much more Weir may put into Redis. A server that reaches {@code maxmemory} evicts the
 * application's keys or refuses its writes, so Weir takes at most three quarters of what is left.
 */
final class Room {
  /** For a server that has no limit, or does not tell it. It is safe to add to. */
  private static final long UNLIMITED = Long.MAX_VALUE / 2;

  /** The pages that are on their way to readers count as used memory too. */
  private static final long MARGIN_BYTES = 2 << 20;

  /** A cache is always full, and evicts anyway. Weir may hold this fraction of one. */
  private static final int SHARE_OF_CACHE = 20;

  /** Other clients write too, so a measurement holds only for so many bytes, and for a second. */
  private static final long MEASURE_BYTES = 64 << 10;

  private final Redis redis;
  private final Endpoint endpoint;
  private final Interval measureDue;
  private long left = UNLIMITED;
  private long askedSinceMeasured;

  Room(Redis redis, Endpoint endpoint, Clock clock) {
    this.redis = redis;
    this.endpoint = endpoint;
    measureDue = new Interval(1000, clock);
  }

  /** As it was last measured. It is negative when Weir holds more than its share. */
  long left() {
    return left;
  }

  /** Takes room for so many bytes, if {@code spare} more would be left. */
  boolean take(long bytes, long spare) {
    askedSinceMeasured += bytes;
    if (measureDue.tick() || askedSinceMeasured > MEASURE_BYTES) {
      measure();
    }
    boolean fits = bytes + spare <= left;
    left -= fits ? bytes : 0;
    return fits;
  }

  /** The server has refused a write, whatever its figures said. */
  void exhaust() {
    left = Math.min(left, 0);
  }

  void measure() {
    Map<String, String> info = redis.info();
    long max = number(info, "maxmemory");
    long free = max - number(info, "used_memory") + number(info, "mem_not_counted_for_evict");
    long held = endpoint.feeds().stream().mapToLong(Feed::heldBytes).sum();
    left = max == 0 ? UNLIMITED : (free + held) / 4 * 3 - held - Math.min(MARGIN_BYTES, max / 8);
    if (number(info, "evicted_keys") > 0) {
      left = Math.max(left, max / SHARE_OF_CACHE - held);
    }
    askedSinceMeasured = 0;
  }

  private static long number(Map<String, String> info, String name) {
    return Long.parseLong(info.getOrDefault(name, "0"));
  }
}
