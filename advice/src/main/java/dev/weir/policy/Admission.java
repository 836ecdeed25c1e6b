package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ErrorTemplate;
import dev.weir.config.Hook.Step;
import dev.weir.config.QuotaConfig;
import dev.weir.config.Value;
import dev.weir.limit.budget.Quota;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One request's way through the limits that cover it. All must admit it, and one that refuses it
 * lets the others spend nothing.
 *
 * <p>Each limit decides at the first step at which it knows enough: on arrival, with the body, or
 * after authentication. A step holds the lock of each of its keys, so it is decided as a whole.
 * What a step takes stays taken until the last, or else a burst could pass it all at once; it is
 * given back if a later step refuses.
 *
 * <p>Limits in shadow mode are decided as if they were enforced too, but change nothing for the
 * request or for those that are.
 */
public final class Admission {
  private static final Comparator<Limit> BY_ID = Comparator.comparingInt(Limit::id);

  private final Caller caller;
  private final HeaderReader headers;
  private final List<Charge> charges = new ArrayList<>();
  private final List<KeyedLimit> met = new ArrayList<>();
  private final List<KeyedLimit> undecided = new ArrayList<>();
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
    for (KeyedLimit limit : limits) {
      if (!met.contains(limit)) {
        met.add(limit);
        undecided.add(limit);
      }
    }
    // All requests lock their limits in one order.
    undecided.sort(BY_ID);
    reach(Step.ARRIVAL, null);
  }

  /** Takes the first step's place for a caller that is blocked, who spends nothing. */
  synchronized void block(List<KeyedLimit> limits, long wait) {
    met.addAll(limits);
    for (KeyedLimit limit : limits) {
      if (limit.meter.record(wait, limit.enforces()) > 0) {
        refusal = new Refusal(ErrorTemplate.BLOCKED, wait, "", "");
      }
    }
  }

  /** Whether a step is due once the host has authenticated the request. */
  public synchronized boolean awaitsUser() {
    return !undecided.isEmpty();
  }

  /**
   * Puts the request to the limits that decide by this step, once, and returns {@link #refusal}.
   *
   * @param user the name that the host has authenticated; without one, the address stands in
   */
  public synchronized @Nullable Refusal reach(Step step, @Nullable Object user) {
    int first = charges.size();
    for (Iterator<KeyedLimit> each = undecided.iterator(); each.hasNext(); ) {
      KeyedLimit limit = each.next();
      if (limit.due().compareTo(step) <= 0) {
        each.remove();
        if (limit.enforces() || (limit.isOn() && !exhausted)) {
          add(limit, user);
        }
      }
    }
    if (charges.size() > first) {
      decide(first, user);
    }
    if (undecided.isEmpty() || refusal != null) {
      // Nothing can refuse the request any more, so what it still holds is spent.
      keepAll();
      undecided.clear();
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

  /** Shows the visitor each enforced budget. */
  public synchronized void forEachQuota(BiConsumer<KeyedLimit, Quota> visitor) {
    for (Charge charge : charges) {
      if (charge.enforced && charge.quota != null) {
        visitor.accept(charge.limit, charge.quota);
      }
    }
  }

  /** Counts what the request has cost each budget that has a cost. Only the first call counts. */
  public synchronized void settle(ToIntFunction<KeyedLimit> costs) {
    keepAll();
    for (Charge charge : charges) {
      charge.settle(costs.applyAsInt(charge.limit));
    }
  }

  /**
   * Spends what the request has taken of budgets, and frees its places. It may be called more than
   * once, on any thread. A client that hangs up early must still face the later steps.
   */
  public synchronized void close() {
    keepAll();
    for (Charge charge : charges) {
      if (charge.limit instanceof ConcurrencyLimit) {
        charge.giveBack();
      }
    }
  }

  private void add(KeyedLimit limit, @Nullable Object user) {
    QuotaConfig quota = limit.config().quota();
    Value named = quota.plan();
    String plan = named == null ? null : KeyMaker.read(named, headers, limit);
    long key = limit.keys().key(caller, null, null, null, user, headers, limit);
    Object owner = limit.keys().isAuthenticated() ? user : null;
    charges.add(limit.charge(key, owner, plan, quota.cost() != null));
  }

  private void decide(int first, @Nullable Object user) {
    List<Charge> step = first == 0 ? charges : charges.subList(first, charges.size());
    Charge longest = takeUnderLocks(step, 0);
    for (Charge charge : step) {
      if (charge.wait > 0) {
        charge.limit.refuses(charge.key, caller, null, null, user, headers, charge.limit);
      } else {
        KeyMaker keys = charge.limit.keys();
        charge.name(() -> keys.nameOf(caller, null, null, user, headers, charge.limit).text());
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

  private void keepAll() {
    while (kept < charges.size()) {
      charges.get(kept++).keep();
    }
  }
}
