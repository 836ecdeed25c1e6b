package dev.weir.agent.status;

import dev.weir.caller.CallerId;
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

/**
 * Who is being refused. Accounts are listed apart, or a botnet's addresses would bury its victims.
 *
 * @param underAttack how many accounts make strangers wait
 * @param sprayed how many passwords do
 * @param refusedMost the keys of budgets and concurrency limits
 */
public record Locks(
    List<Entry> callers,
    List<Entry> accounts,
    int underAttack,
    int sprayed,
    List<RefusedKey> refusedMost,
    List<FullKey> full) {
  /** The rows are built in the host's heap. */
  public static final int MAX_LISTED = 10_000;

  /** One lockout or wait. In shadow mode it is one that would be. */
  public record Entry(Wait lock, LockoutLimit limit) {
    boolean mayHurtAUser() {
      return lock.counter() == Counter.PROXY
          || CallerId.UNKNOWN.equals(lock.caller())
          || (isOfAccount(lock) && lock.account() != null);
    }
  }

  /** Those that are likeliest to hurt a user come first, and then those with the most time left. */
  public static Locks of(Limits limits) {
    List<Entry> callers = new ArrayList<>();
    List<Entry> accounts = new ArrayList<>();
    Set<String> underAttack = new HashSet<>();
    int sprayed = 0;
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      for (Wait lock : limit.waits()) {
        if (lock.counter().isAccount()) {
          underAttack.add(lock.callerName());
        }
        boolean isSprayed = lock.counter() == Counter.PASSWORD;
        sprayed += isSprayed ? 1 : 0;
        // Its lock is kept, and applies again if the address leaves "allow".
        if (isSprayed || lock.caller() == null || !limit.isLifted(lock.caller())) {
          (isOfAccount(lock) ? accounts : callers).add(new Entry(lock, limit));
        }
      }
    }
    Comparator<Entry> order =
        Comparator.comparing(Entry::mayHurtAUser).thenComparingLong(it -> it.lock.remainingNanos());
    callers.sort(order.reversed());
    accounts.sort(order.reversed());
    List<RefusedKey> refusedMost = new ArrayList<>();
    limits.all(KeyedLimit.class).forEach(limit -> refusedMost.addAll(limit.refusedMost()));
    refusedMost.sort(Comparator.comparingLong(RefusedKey::refusals).reversed());
    List<FullKey> full = new ArrayList<>();
    limits.all(ConcurrencyLimit.class).forEach(limit -> full.addAll(limit.fullKeys()));
    return new Locks(callers, accounts, underAttack.size(), sprayed, refusedMost, full);
  }

  public int total() {
    return callers.size() + accounts.size();
  }

  static boolean isOfAccount(Wait lock) {
    return lock.counter().isAccount()
        || lock.counter() == Counter.PLACE
        || lock.counter() == Counter.PASSWORD;
  }
}
