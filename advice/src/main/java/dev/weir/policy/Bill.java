package dev.weir.policy;

import dev.weir.config.LimitConfig.Refill;
import dev.weir.limit.budget.Quota;
import dev.weir.policy.Terms.Allowance;
import org.jspecify.annotations.Nullable;

/**
 * A call's charge on a budget that has {@link Terms}, or that the call has a cost on. The call is
 * admitted while anything is left. It holds 1 while it runs, and its cost is counted when it ends.
 */
final class Bill extends Charge {
  final Allowance allowance;

  private final BudgetLimit owner;
  private final Terms terms;
  private final @Nullable Period period;
  private final long row;
  private final Holds holds;
  private final int tag;
  private final boolean hasCost;
  private Holds.@Nullable Hold hold;
  private boolean kept;

  Bill(BudgetLimit owner, Terms terms, long key, int tag, @Nullable Object plan, boolean hasCost) {
    super(owner, key);
    this.owner = owner;
    this.terms = terms;
    this.hasCost = hasCost;
    allowance = terms.allowanceOf(key, plan);
    period = terms.period();
    row = Terms.rowOf(key, period);
    holds = owner.holdsOf(row);
    this.tag = tag | allowance.tag();
  }

  @Override
  void look() {
    synchronized (holds) {
      decide(/* takes= */ false);
    }
  }

  @Override
  void take() {
    synchronized (holds) {
      if (decide(/* takes= */ true)) {
        hold = holds.take(row, owner.clock.nanos());
      }
    }
  }

  /** A call without a cost is counted at once, and needs no hold. */
  @Override
  void takeAndKeep() {
    synchronized (holds) {
      if (hasCost) {
        super.takeAndKeep();
      } else if (decide(/* takes= */ true)) {
        owner.meter.record(0, true);
        owner.count(row, 1, tag);
      }
    }
  }

  /** Under the monitor of the holds. Finds the wait and the quota, and tells whether it admits. */
  private boolean decide(boolean takes) {
    Quota settled = owner.budget.peek(row);
    long reset = resetOf(settled);
    long used = (long) settled.used() + holds.of(row);
    if (settled.used() >= allowance.calls()) {
      boolean isBucket = terms.config.refill() == Refill.STEADY;
      wait = Math.max(1, isBucket ? settled.waitNanos() : reset);
    } else {
      // The calls under way may yet cost nothing, so a month's wait could be untrue.
      wait = used >= allowance.calls() ? ConcurrencyLimit.WAIT : 0;
    }
    if (takes && wait != 0) {
      // An operator who asks why is to see the plan that was refused.
      owner.budget.add(row, 0, tag);
    }
    int shown = (int) Math.min(takes && wait == 0 ? used + 1 : used, Integer.MAX_VALUE);
    quota = new Quota(allowance.calls(), shown, reset, wait, settled.start());
    return wait == 0;
  }

  private long resetOf(Quota settled) {
    if (period != null) {
      return Limit.nanos(Math.max(0, period.end() - owner.clock.wallMillis()));
    }
    return settled.used() > 0 ? settled.resetNanos() : Limit.nanos(terms.config.windowMs());
  }

  @Override
  void giveBack() {
    if (kept) {
      settle(1);
    } else if (hold != null) {
      settle(0);
      look();
    }
  }

  @Override
  void keep() {
    if (hold != null && !kept) {
      kept = true;
      owner.meter.record(0, true);
      if (!hasCost) {
        settle(1);
      }
    }
  }

  @Override
  public void settle(int cost) {
    synchronized (holds) {
      if (hold != null) {
        holds.release(row, hold);
        hold = null;
        owner.count(row, cost, tag);
      }
    }
  }

  @Override
  String rule() {
    return Terms.describe(terms.config, allowance.calls());
  }
}
