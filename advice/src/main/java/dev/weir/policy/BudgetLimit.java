package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import dev.weir.limit.budget.Quota;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A budget, and what it tells a cluster. */
public final class BudgetLimit extends KeyedLimit {
  private final Budget budget;
  private volatile @Nullable Journal journal;

  BudgetLimit(int id, LimitConfig.Budget config, CallerResolver callers, Services services) {
    super(id, config, callers, services);
    budget = new Budget(ruleOf(config), services.clock());
  }

  /** Returns zero, or the wait of a call that must be put to {@link #refuses}. */
  public long spend(long key) {
    long wait = budget.spend(key);
    if (wait == 0) {
      tellSpent(key);
    }
    return wait;
  }

  /** As {@link #spend}, for a call that wants to know what is left. */
  public Quota spendAndReport(long key) {
    Quota quota = budget.reserve(key);
    if (quota.waitNanos() == 0) {
      keepReserved(key);
    }
    return quota;
  }

  public Quota quota(long key) {
    return budget.peek(key);
  }

  private void keepReserved(long key) {
    meter.record(0, true);
    tellSpent(key);
  }

  private void tellSpent(long key) {
    Journal listener = journalIfShared();
    if (listener != null) {
      listener.spent(this, key);
    }
  }

  private void tell(Change change) {
    Journal listener = journalIfShared();
    if (listener != null) {
      listener.record(this, change);
    }
  }

  /** An instance exists in one process only, and so does its budget. */
  private @Nullable Journal journalIfShared() {
    Journal current = journal;
    return current == null || keys().perInstance() ? null : current;
  }

  /** The change that stands for admitted calls of one key; null if their window is gone. */
  public @Nullable Change spending(long key, int calls) {
    return budget.spending(key, calls);
  }

  /** All calls of the key's open window, if it has one. */
  public @Nullable Change total(long key) {
    return budget.total(key);
  }

  @Override
  public @Nullable List<Change> stateAsChanges(int part) {
    return keys().perInstance() ? null : budget.totals(part);
  }

  @Override
  Charge charge(long key) {
    return new Reservation(key);
  }

  @Override
  boolean free(long key) {
    tell(budget.unlocking(key));
    return budget.unlock(key);
  }

  @Override
  public void clear() {
    tell(budget.clear());
    refusedKeys().clear();
  }

  @Override
  public void share(@Nullable Journal journal) {
    this.journal = journal;
  }

  @Override
  public void hashWith(Digest shared) {
    keyWith(shared);
  }

  @Override
  public boolean apply(Change change) {
    return !keys().perInstance() && budget.apply(change);
  }

  @Override
  public LimitStatus status() {
    return status("budget", budget.size(), ((LimitConfig.Budget) config()).maxEntries());
  }

  @Override
  long admitted() {
    return super.admitted() + budget.admitted();
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    LimitConfig.Budget config = (LimitConfig.Budget) other;
    String seconds = BigDecimal.valueOf(config.windowMs(), 3).stripTrailingZeros().toPlainString();
    adopt(config, callers, config.maxCalls() + " per " + seconds + "s");
    budget.setRule(ruleOf(config));
  }

  @Override
  void sweep() {
    super.sweep();
    budget.sweep();
  }

  private static BudgetRule ruleOf(LimitConfig.Budget config) {
    return new BudgetRule(
        config.maxCalls(),
        nanos(config.windowMs()),
        config.maxEntries(),
        config.refill() == LimitConfig.Refill.STEADY,
        config.traits().resistsRotation());
  }

  /** A call that neither the metrics nor the cluster hear of until it is kept. */
  private final class Reservation extends Charge {
    private @Nullable Quota reserved;

    Reservation(long key) {
      super(BudgetLimit.this, key);
    }

    @Override
    void look() {
      quota = budget.peek(key);
      wait = quota.waitNanos();
    }

    @Override
    void take() {
      quota = budget.reserve(key);
      wait = quota.waitNanos();
      reserved = wait == 0 ? quota : null;
    }

    @Override
    void giveBack() {
      if (reserved != null) {
        budget.refund(key, reserved);
        reserved = null;
        quota = budget.peek(key);
      }
    }

    @Override
    void keep() {
      if (reserved != null) {
        keepReserved(key);
        reserved = null;
      }
    }
  }
}
