package dev.weir.binding;

import static dev.weir.config.ExpressionKey.ADDRESS;
import static dev.weir.config.ExpressionKey.DEVICE;
import static dev.weir.config.ExpressionKey.HEADER;
import static dev.weir.config.ExpressionKey.OPERATION;
import static dev.weir.config.ExpressionKey.USER;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.policy.ConcurrencyLimit;
import dev.weir.policy.KeyMaker;
import dev.weir.policy.KeyedLimit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A gate that counts calls under a key. Nested calls that have the same key are one charge.
 *
 * <p>It is an interface so that gates can be records, whose fields the JIT takes for constants.
 */
interface KeyedGate extends Gate {
  KeyedLimit limit();

  HeaderReader headers();

  boolean hasAddress();

  /** Takes the call's share of {@code frame.key}. Returns zero, or the wait if there is none. */
  long take(Frame frame, @Nullable Object user, @Nullable Object @Nullable [] call);

  /** In place of {@link #take}, inside a gate that has taken it. */
  void join(Frame frame, Frame outer, @Nullable Object @Nullable [] call);

  default @Nullable Object enter(
      Frame frame,
      @Given(ADDRESS) @Nullable Object address,
      @Given(HEADER) @Nullable Object request,
      @Given(USER) @Nullable Object user,
      @Given(OPERATION) @Nullable Object operation,
      @Given(DEVICE) @Nullable Object device,
      @Given(ExpressionKey.INSTANCE) @Nullable Object instance,
      @Nullable Object @Nullable [] call) {
    KeyedLimit limit = limit();
    KeyMaker keys = limit.keys();
    Caller caller = frame.caller();
    if (!hasAddress()) {
      caller.set(CallerId.UNKNOWN);
    } else if (!keys.identify(caller, address, headers(), request)) {
      return null;
    }
    long key = keys.key(caller, operation, device, instance, user, headers(), request);
    Frame outer = frame.stack.inside(limit, key);
    frame.key = key;
    if (outer != null) {
      join(frame, outer, call);
    } else {
      long wait = take(frame, user, call);
      if (wait != 0 && limit.refuses(key, caller, operation, device, user, headers(), request)) {
        return Optional.of(limit.refusal(wait, operation, frame.charge));
      }
      if (limit instanceof ConcurrencyLimit slots
          && frame.permit != null
          && slots.needsName(frame.permit)) {
        frame.permit.name = keys.nameOf(caller, operation, device, user, headers(), request).text();
      }
    }
    frame.limit = limit.id();
    return frame;
  }
}
