package dev.weir.agent.status;

import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.ConcurrencyLimit;
import dev.weir.policy.FullKey;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RefusedKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Who is being refused. Accounts are listed apart, or a botnet's addresses would bury its victims.
 *
 * @param underAttack how many accounts make strangers wait
 * @param sprayed how many passwords do
 * @param refusedMost the keys of budgets and concurrency limits
 */
public record Locks(
    Listing callers,
    Listing accounts,
    int underAttack,
    int sprayed,
    Watch watch,
    List<RefusedKey> refusedMost,
    List<FullKey> full) {
  /** For metrics, which name no caller and so need not walk the tables. */
  public static final Locks NOT_LISTED =
      new Locks(
          new Listing(0, List.of()),
          new Listing(0, List.of()),
          0,
          0,
          Watch.NONE,
          List.of(),
          List.of());

  /** The lists are built in the host's heap. */
  public static final int MAX_LISTED = 10_000;

  /**
   * The top of a list that may be long.
   *
   * @param first those that are likeliest to hurt a user, and then those with the most time left
   */
  public record Listing(int total, List<Entry> first) {
    static Listing of(List<Entry> all, int count) {
      Comparator<Entry> order =
          Comparator.comparing(Entry::mayHurtAUser)
              .thenComparingLong(each -> each.lock().remainingNanos());
      return new Listing(all.size(), all.stream().sorted(order.reversed()).limit(count).toList());
    }
  }

  /** One lockout or wait. In shadow mode it is one that would be. */
  public record Entry(Wait lock, String limit, String scope, Mode mode) {
    boolean mayHurtAUser() {
      return lock.counter() == Counter.PROXY
          || CallerId.UNKNOWN.equals(lock.caller())
          || (isOfAccount(lock) && lock.account() != null);
    }
  }

  public static Locks of(Limits limits, int count) {
    List<Entry> callers = new ArrayList<>();
    List<Entry> accounts = new ArrayList<>();
    Set<String> underAttack = new HashSet<>();
    int sprayed = 0;
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      for (Wait lock : limit.waits()) {
        if (lock.counter().isAccount()) {
          underAttack.add(lock.callerName());
        }
        sprayed += lock.counter() == Counter.PASSWORD ? 1 : 0;
        // Its lock is kept, and applies again if the address leaves "allow".
        if (lock.counter() == Counter.PASSWORD
            || lock.caller() == null
            || !limit.isLifted(lock.caller())) {
          (isOfAccount(lock) ? accounts : callers)
              .add(new Entry(lock, limit.name(), limit.scope(), limit.mode()));
        }
      }
    }
    List<FullKey> full =
        limits.all(ConcurrencyLimit.class).stream()
            .flatMap(limit -> limit.fullKeys().stream())
            .limit(count)
            .toList();
    return new Locks(
        Listing.of(callers, count),
        Listing.of(accounts, count),
        underAttack.size(),
        sprayed,
        Watch.of(limits, count),
        refusedMost(limits, count),
        full);
  }

  private static List<RefusedKey> refusedMost(Limits limits, int count) {
    return limits.all(KeyedLimit.class).stream()
        .flatMap(limit -> limit.refusedMost().stream())
        .sorted(Comparator.comparingLong(RefusedKey::refusals).reversed())
        .limit(count)
        .toList();
  }

  static boolean isOfAccount(Wait lock) {
    return lock.counter().isAccount()
        || lock.counter() == Counter.PLACE
        || lock.counter() == Counter.PASSWORD;
  }

  static long remainingMs(Wait lock) {
    return TimeUnit.NANOSECONDS.toMillis(lock.remainingNanos() - 1) + 1;
  }
}
