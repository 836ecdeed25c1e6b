package dev.weir.binding;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.policy.BudgetLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A budget on a method. Nested calls that have the same key are one charge. */
record BudgetGate(BudgetLimit limit, WovenMethod method, HeaderReader headers, boolean hasAddress) {
  static Layer link(Site site, BudgetLimit limit) {
    Headers headers = Headers.link(site);
    BudgetGate gate =
        new BudgetGate(limit, site.method, headers.reader(), site.has(ExpressionKey.ADDRESS));
    MethodHandle operation =
        site.has(ExpressionKey.OPERATION)
            ? site.text(ExpressionKey.OPERATION)
            : Handles.constant(site.method.name(), site.entry);
    MethodHandle instance =
        site.has(ExpressionKey.INSTANCE)
            ? site.value(ExpressionKey.INSTANCE)
            : Handles.parameter(0, site.entry);
    MethodHandle spend =
        Handles.feed(
            Handles.bound(gate, "enter"),
            Handles.parameter(0, site.entry.insertParameterTypes(0, Object.class)),
            Handles.after(1, site.value(ExpressionKey.ADDRESS)),
            Handles.after(1, headers.request()),
            Handles.after(1, site.text(ExpressionKey.DEVICE)),
            Handles.after(1, instance));
    List<String> operations = site.binding.config().operations();
    if (!operations.isEmpty()) {
      spend = Handles.onlyIf(Handles.bound(new OperationGlobs(operations), "covers"), spend);
    }
    MethodHandle exit = Handles.leading(Frame.CLOSE_AND_PASS, site.exit);
    return new Layer(
        site.ifApplicable(Handles.isOn(limit), MethodHandles.foldArguments(spend, operation)),
        Refuser.answering(site, exit));
  }

  @Nullable Object enter(
      @Nullable Object operation,
      @Nullable Object peer,
      @Nullable Object request,
      @Nullable Object device,
      @Nullable Object instance) {
    CallStack stack = CallStack.current();
    if (stack.hasPassed(method)) {
      return null;
    }
    Frame frame = stack.open();
    Object state = null;
    try {
      Caller caller = frame.caller();
      if (!hasAddress || limit.identify(caller, peer, headers, request)) {
        long key = limit.key(caller, operation, device, instance, null, headers, request);
        state = spend(frame, key, operation, device, request);
      }
      return state;
    } finally {
      if (state != frame) {
        frame.close();
      }
    }
  }

  private @Nullable Object spend(
      Frame frame,
      long key,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object request) {
    if (frame.stack.isInside(limit, key)) {
      return null;
    }
    long wait = limit.spend(key);
    if (wait != 0
        && limit.refuses(key, frame.caller(), operation, device, null, headers, request)) {
      return Optional.of(limit.refusal(wait, operation));
    }
    frame.limit = limit.id();
    frame.key = key;
    return frame;
  }
}
