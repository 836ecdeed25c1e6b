package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.config.Mode;
import dev.weir.limit.budget.Quota;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Charge;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A budget on a method. The last three are null unless the binding has their keys.
 *
 * @param showQuota the statements of the key {@code quota}
 */
record BudgetGate(
    BudgetLimit limit,
    HeaderReader headers,
    boolean hasAddress,
    @Nullable CompiledExpression showQuota,
    @Nullable CompiledExpression plan,
    @Nullable Cost cost)
    implements KeyedGate {

  static Layer link(JoinPoint point, BudgetLimit limit) {
    Headers headers = Headers.link(point);
    Gate gate =
        new BudgetGate(
            limit,
            headers.reader(),
            point.has(ExpressionKey.ADDRESS),
            point.has(ExpressionKey.QUOTA)
                ? new CompiledExpression(point.value(ExpressionKey.QUOTA))
                : null,
            point.has(ExpressionKey.PLAN)
                ? new CompiledExpression(point.value(ExpressionKey.PLAN))
                : null,
            point.has(ExpressionKey.COST) ? new Cost(point) : null);
    return GateLayer.link(point, limit, gate, headers);
  }

  @Override
  public boolean keepsCall() {
    return cost != null;
  }

  @Override
  public boolean readsCall() {
    return showQuota != null || plan != null || cost != null;
  }

  @Override
  public long take(Frame frame, @Nullable Object user, @Nullable Object @Nullable [] call) {
    if (!readsCall() && limit.isPlain()) {
      return limit.spend(frame.key, user);
    }
    Object planName = plan == null ? null : plan.of(Objects.requireNonNull(call));
    Charge charge = limit.admit(frame.key, user, planName, cost != null);
    frame.charge = charge;
    if (cost != null) {
      frame.outcomeListener =
          (result, thrown) -> charge.settle(cost.of(Objects.requireNonNull(call), result, thrown));
    }
    Quota quota = Objects.requireNonNull(charge.quota());
    show(quota, call);
    return quota.waitNanos();
  }

  /** The outermost call has the charge, and its binding gives the plan and the cost. */
  @Override
  public void join(Frame frame, Frame outer, @Nullable Object @Nullable [] call) {
    if (showQuota != null) {
      Quota known = outer.charge == null ? null : outer.charge.quota();
      show(known != null ? known : limit.quota(frame.key), call);
    }
  }

  /** A call that was cancelled, or whose end could not be seen, costs 1. */
  @Override
  public void exit(Frame frame, Verdict verdict) {
    if (cost != null && frame.charge != null) {
      frame.charge.settle(1);
    }
  }

  /** A client must not slow down for a limit that is only being tried. */
  private void show(Quota quota, @Nullable Object @Nullable [] call) {
    if (showQuota != null && limit.mode() == Mode.ENFORCE) {
      showQuota.of(Objects.requireNonNull(call), quota);
    }
  }
}
