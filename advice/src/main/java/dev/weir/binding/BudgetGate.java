package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.config.Mode;
import dev.weir.limit.budget.Quota;
import dev.weir.policy.BudgetLimit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A budget on a method.
 *
 * @param showQuota the statements of the key {@code quota}, if the binding has it
 */
record BudgetGate(
    BudgetLimit limit,
    HeaderReader headers,
    boolean hasAddress,
    @Nullable CompiledExpression showQuota)
    implements KeyedGate {

  static Layer link(JoinPoint point, BudgetLimit limit) {
    Headers headers = Headers.link(point);
    CompiledExpression showQuota =
        point.has(ExpressionKey.QUOTA)
            ? new CompiledExpression(point.value(ExpressionKey.QUOTA))
            : null;
    Gate gate =
        new BudgetGate(limit, headers.reader(), point.has(ExpressionKey.ADDRESS), showQuota);
    return GateLayer.link(point, limit, gate, headers);
  }

  @Override
  public boolean readsCall() {
    return showQuota != null;
  }

  @Override
  public long take(Frame frame, @Nullable Object @Nullable [] call) {
    if (showQuota == null) {
      return limit.spend(frame.key);
    }
    Quota quota = limit.spendAndReport(frame.key);
    show(showQuota, quota, call);
    return quota.waitNanos();
  }

  @Override
  public void join(Frame frame, Frame outer, @Nullable Object @Nullable [] call) {
    if (showQuota != null) {
      show(showQuota, limit.quota(frame.key), call);
    }
  }

  /** A client must not slow down for a limit that is only being tried. */
  private void show(
      CompiledExpression statements, Quota quota, @Nullable Object @Nullable [] call) {
    if (limit.mode() == Mode.ENFORCE) {
      statements.of(Objects.requireNonNull(call), quota);
    }
  }
}
