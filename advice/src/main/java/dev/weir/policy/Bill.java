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
    decide(/* takes= */ false);
  }

  @Override
  void take() {
    decide(/* takes= */ true);
  }

  private void decide(boolean takes) {
    synchronized (holds) {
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
      if (takes && wait == 0) {
        hold = holds.take(row, owner.clock.nanos());
        used++;
      } else if (takes) {
        // An operator who asks why is to see the plan that was refused.
        owner.budget.add(row, 0, tag);
      }
      int shown = (int) Math.min(used, Integer.MAX_VALUE);
      quota = new Quota(allowance.calls(), shown, reset, wait, settled.start());
    }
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
