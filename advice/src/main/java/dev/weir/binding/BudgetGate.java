package dev.weir.binding;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.policy.BudgetLimit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A budget on a method. Nested calls that have the same key are one charge. */
record BudgetGate(BudgetLimit limit, HeaderReader headers, boolean hasAddress) implements Gate {

  static Layer link(Site site, BudgetLimit limit) {
    Headers headers = Headers.link(site);
    Gate gate = new BudgetGate(limit, headers.reader(), site.has(ExpressionKey.ADDRESS));
    return GateLayer.link(site, limit, gate, headers);
  }

  @Override
  public @Nullable Object enter(
      Frame frame,
      @Nullable Object address,
      @Nullable Object request,
      @Nullable Object account,
      @Nullable Object credential,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object identity,
      @Nullable Object @Nullable [] call) {
    Caller caller = frame.caller();
    if (hasAddress && !limit.identify(caller, address, headers, request)) {
      return null;
    }
    long key = limit.key(caller, operation, device, identity, null, headers, request);
    if (frame.stack.isInside(limit, key)) {
      return null;
    }
    long wait = limit.spend(key);
    if (wait != 0 && limit.refuses(key, caller, operation, device, null, headers, request)) {
      return Optional.of(limit.refusal(wait, operation));
    }
    frame.limit = limit.id();
    frame.key = key;
    return frame;
  }
}
