package dev.weir.binding;

import static dev.weir.config.ExpressionKey.COST;

import dev.weir.expression.ExpressionException;
import dev.weir.policy.Charge;
import org.jspecify.annotations.Nullable;

/** A binding's {@code cost}. One that cannot be evaluated is 1. */
final class Cost {
  private final CompiledExpression expression;
  private final boolean needsResult;

  Cost(JoinPoint point) {
    expression = new CompiledExpression(point.value(COST.key(), Handles.find(Cost.class, "whole")));
    ParsedBinding parsed = point.binding.parsed;
    needsResult = parsed.reads(COST, "result") && !parsed.reads(COST, "thrown");
  }

  int of(@Nullable Object[] call, @Nullable Object result, @Nullable Throwable thrown) {
    Object cost = thrown != null && needsResult ? null : expression.of(call, result, thrown);
    return cost instanceof Integer whole ? whole : 1;
  }

  static Object whole(@Nullable Object value) {
    int cost = Charge.costOf(value instanceof Number ? value : JoinPoint.toText(value));
    if (cost < 0) {
      throw new ExpressionException("it gives no number from 0 up");
    }
    return cost;
  }
}
