package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.budget.Quota;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request's way through the limits that cover it. All must admit it, and one that refuses it
 * lets the others spend nothing.
 *
 * <p>There are two steps: before authentication, and after it for limits that count per user. A
 * step holds the lock of each of its keys, so it is decided as a whole. What the first step takes
 * stays taken while the host authenticates, or else a burst could pass it all at once; it is given
 * back if the second step refuses.
 *
 * <p>Limits in shadow mode are decided as if they were enforced too, but change nothing for the
 * request or for those that are.
 */
public final class Admission {
  private final Caller caller;
  private final HeaderReader headers;
  private final List<Charge> charges = new ArrayList<>();
  private final List<KeyedLimit> met = new ArrayList<>();
  private final List<KeyedLimit> perUser = new ArrayList<>();
  private @Nullable Refusal refusal;

  /** Whether any limit had nothing left, enforced or not. */
  private boolean exhausted;

  /** How many of the charges are spent for good. */
  private int kept;

  Admission(Caller caller, HeaderReader headers) {
    this.caller = caller;
    this.headers = headers;
  }

  /**
   * Takes the first step. A request that is rerouted takes it again, for the limits that are new.
   */
  public synchronized void admit(List<KeyedLimit> limits) {
    int first = charges.size();
    for (KeyedLimit limit : limits) {
      if (met.contains(limit)) {
        continue;
      }
      met.add(limit);
      if (limit.keys().perUser()) {
        perUser.add(limit);
      } else {
        add(limit, null);
      }
    }
    decide(first, null);
    if (perUser.isEmpty() || refusal != null) {
      settle();
    }
  }

  /** Whether {@link #admitUser} is due once the host has authenticated the request. */
  public synchronized boolean awaitsUser() {
    return !perUser.isEmpty();
  }

  /**
   * Puts the request to the limits that count per user, once, and returns {@link #refusal}.
   *
   * @param user the name that the host has authenticated; without one, the address stands in
   */
  public synchronized @Nullable Refusal admitUser(@Nullable Object user) {
    if (awaitsUser()) {
      int first = charges.size();
      for (KeyedLimit limit : perUser) {
        if (limit.enforces() || (limit.isOn() && !exhausted)) {
          add(limit, user);
        }
      }
      decide(first, user);
      settle();
    }
    return refusal;
  }

  /** With the longest wait of the limits that refuse the request; null if none does. */
  public synchronized @Nullable Refusal refusal() {
    return refusal;
  }

  /** Of the enforced budget that has least left, if there is one. */
  public synchronized @Nullable Quota quota() {
    Quota least = null;
    for (Charge charge : charges) {
      Quota quota = charge.enforced ? charge.quota : null;
      if (quota != null && (least == null || quota.isTighterThan(least))) {
        least = quota;
      }
    }
    return least;
  }

  /**
   * Spends what the request has taken of budgets, and frees its places. It may be called more than
   * once, on any thread. A client that hangs up early must still face {@link #admitUser}.
   */
  public synchronized void close() {
    keepAll();
    for (Charge charge : charges) {
      charge.giveBack();
    }
  }

  private void add(KeyedLimit limit, @Nullable Object user) {
    long key = limit.key(caller, null, null, null, user, headers, null);
    charges.add(limit.charge(key, user, /* plan= */ null, /* hasCost= */ false));
  }

  private void decide(int first, @Nullable Object user) {
    List<Charge> step = first == 0 ? charges : charges.subList(first, charges.size());
    Charge longest = takeUnderLocks(step, 0);
    for (Charge charge : step) {
      if (charge.wait > 0) {
        charge.limit.refuses(charge.key, caller, null, null, user, headers, null);
      } else {
        charge.name(() -> charge.limit.nameOf(caller, null, null, user, headers, null));
      }
    }
    if (longest != null) {
      refusal = longest.refusalOfRequest();
    }
  }

  private @Nullable Charge takeUnderLocks(List<Charge> step, int locked) {
    if (locked == step.size()) {
      return take(step);
    }
    Charge next = step.get(locked);
    synchronized (next.limit.lockOf(next.key)) {
      return takeUnderLocks(step, locked + 1);
    }
  }

  /** Returns the enforced charge with the longest wait, if any has one. */
  private @Nullable Charge take(List<Charge> step) {
    Charge longest = null;
    if (step.size() > 1) {
      // A request that is refused anyway must not open windows, which could displace others.
      for (Charge charge : step) {
        charge.look();
        longest = note(charge, longest);
      }
    }
    for (Charge charge : step) {
      if (charge.wait == 0 && !isVoid(charge, longest)) {
        charge.take();
        longest = note(charge, longest);
      }
    }
    for (Charge charge : charges) {
      if (isVoid(charge, longest)) {
        charge.giveBack();
      }
    }
    return longest;
  }

  private @Nullable Charge note(Charge charge, @Nullable Charge longest) {
    exhausted |= charge.wait > 0;
    return charge.enforced && charge.wait > (longest == null ? 0 : longest.wait) ? charge : longest;
  }

  private boolean isVoid(Charge charge, @Nullable Charge refusing) {
    return refusing != null || (exhausted && !charge.enforced);
  }

  /** Nothing can refuse the request any more, so what it still holds is spent. */
  private void settle() {
    keepAll();
    perUser.clear();
  }

  private void keepAll() {
    while (kept < charges.size()) {
      charges.get(kept++).keep();
    }
  }
}
