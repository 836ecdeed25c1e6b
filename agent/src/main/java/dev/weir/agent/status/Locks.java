package dev.weir.agent.status;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.config.Mode;
import dev.weir.limit.Lock;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RefusedKey;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Who is locked out.
 *
 * @param longest those with the most time left, in that order
 * @param refusedMost the keys of budgets and concurrency limits
 */
public record Locks(int total, List<Entry> longest, List<RefusedKey> refusedMost) {
  /** For metrics, which name no caller and so need not walk the tables. */
  public static final Locks NOT_LISTED = new Locks(0, List.of(), List.of());

  /** The list is built in the host's heap. */
  public static final int MAX_LISTED = 10_000;

  /** One lockout. In shadow mode it is one that would be. */
  public record Entry(Lock lock, String limit, String scope, Mode mode) {
    long remainingMs() {
      return TimeUnit.NANOSECONDS.toMillis(lock.remainingNanos() - 1) + 1;
    }
  }

  public static Locks longest(Limits limits, int count) {
    CallerResolver callers = limits.callers();
    Comparator<Entry> shortestFirst =
        Comparator.comparingLong(each -> each.lock().remainingNanos());
    Queue<Entry> kept = new PriorityQueue<>(shortestFirst);
    int total = 0;
    for (Limit limit : limits.all()) {
      for (Lock lock : limit instanceof LockoutLimit lockout ? lockout.locks() : List.<Lock>of()) {
        if (isLifted(lock, limit, callers)) {
          continue;
        }
        total++;
        kept.add(new Entry(lock, limit.name(), limit.scope(), limit.mode()));
        if (kept.size() > Math.min(count, MAX_LISTED)) {
          kept.remove();
        }
      }
    }
    return new Locks(
        total, kept.stream().sorted(shortestFirst.reversed()).toList(), refusedMost(limits, count));
  }

  private static List<RefusedKey> refusedMost(Limits limits, int count) {
    return limits.all(KeyedLimit.class).stream()
        .flatMap(limit -> limit.refusedMost().stream())
        .sorted(Comparator.comparingLong(RefusedKey::refusals).reversed())
        .limit(count)
        .toList();
  }

  /** The lock is kept, and applies again if the address leaves {@code allow}. */
  private static boolean isLifted(Lock lock, Limit limit, @Nullable CallerResolver callers) {
    return callers != null
        && lock.caller() != null
        && !limit.name().equals(LimitConfig.HOOKS)
        && callers.allows(lock.caller());
  }
}
