package dev.weir.agent.status;

import dev.weir.config.Mode;
import dev.weir.limit.Lock;
import dev.weir.policy.Limit;
import dev.weir.policy.LockoutLimit;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Who is locked out.
 *
 * @param longest those with the most time left, in that order
 */
public record Locks(int total, List<Entry> longest) {
  /** For metrics, which name no caller and so need not walk the tables. */
  public static final Locks NOT_LISTED = new Locks(0, List.of());

  /** The list is built in the host's heap. */
  public static final int MAX_LISTED = 10_000;

  /** One lockout. In shadow mode it is one that would be. */
  public record Entry(Lock lock, String limit, String scope, Mode mode) {
    long remainingMs() {
      return TimeUnit.NANOSECONDS.toMillis(lock.remainingNanos() - 1) + 1;
    }
  }

  public static Locks longest(List<Limit> limits, int count) {
    Comparator<Entry> shortestFirst =
        Comparator.comparingLong(each -> each.lock().remainingNanos());
    Queue<Entry> kept = new PriorityQueue<>(shortestFirst);
    int total = 0;
    for (Limit limit : limits) {
      for (Lock lock : limit instanceof LockoutLimit lockout ? lockout.locks() : List.<Lock>of()) {
        total++;
        kept.add(new Entry(lock, limit.name(), limit.scope(), limit.mode()));
        if (kept.size() > Math.min(count, MAX_LISTED)) {
          kept.remove();
        }
      }
    }
    return new Locks(total, kept.stream().sorted(shortestFirst.reversed()).toList());
  }
}
