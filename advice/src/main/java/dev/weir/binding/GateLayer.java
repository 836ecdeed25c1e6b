package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Limit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins a {@link Gate} to a woven method. The method handles that it builds do this:
 *
 * <pre>{@code
 * enter(call):  if the limit is on, `when` holds and the operation is covered:
 *                 gate.enter(a new frame, address(call), account(call), ...)
 * exit(call):   gate.exit(frame, verdict(call)), and close the frame
 * }</pre>
 *
 * <p>The JIT treats them as constants, so the call's arguments never leave the stack.
 */
final class GateLayer {
  private GateLayer() {}

  static Layer link(JoinPoint point, Limit limit, Gate gate, Headers headers) {
    MethodHandle exit = gate.keepsCall() ? followedExit(point, gate) : plainExit(point, gate);
    return new Layer(
        entry(point, limit, gate, headers), apartIfLong(point, Refuser.answering(point, exit)));
  }

  /**
   * A gate that reads remembered values, as the terms of an HTTP stack do, is long. The JIT inlines
   * all of a constant handle, so a few such gates use up what it will spend on the host's method,
   * and that stays slow for good. A short gate would only be slowed by the extra call.
   */
  private static MethodHandle apartIfLong(JoinPoint point, MethodHandle handle) {
    return point.binding.remembered.isEmpty() ? handle : Handles.outOfLine(handle);
  }

  private static MethodHandle entry(JoinPoint point, Limit limit, Gate gate, Headers headers) {
    // The frame, the operation and the value of `when` come before the call.
    MethodType all = point.entry.insertParameterTypes(0, Object.class, Object.class, Object.class);
    Method method =
        Stream.of(gate.getClass().getMethods())
            .filter(any -> any.getName().equals("enter"))
            .findAny()
            .orElseThrow();
    MethodHandle[] values =
        Stream.of(method.getParameters())
            .map(parameter -> sourceOf(parameter, point, gate, headers, all))
            .toArray(MethodHandle[]::new);
    MethodHandle enter = Handles.feed(Handles.erased(method).bindTo(gate), values);
    MethodHandle entered = Handles.find(GateLayer.class, "entered");
    MethodHandle guarded =
        MethodHandles.tryFinally(
            enter, entered.asType(entered.type().changeParameterType(0, Throwable.class)));
    MethodHandle framed =
        Handles.let(Handles.after(1, point.frame(gate.keepsCall())), Handles.NOT_NULL, guarded);
    return point.ifApplicable(
        Handles.isOn(limit),
        apartIfLong(point, Handles.let(Handles.after(1, operation(point)), covers(point), framed)));
  }

  private static MethodHandle operation(JoinPoint point) {
    return point.has(ExpressionKey.OPERATION)
        ? point.value(ExpressionKey.OPERATION)
        : Handles.constant(point.method.name(), point.entry);
  }

  private static MethodHandle covers(JoinPoint point) {
    List<String> globs = point.binding.config().operations();
    return globs.isEmpty()
        ? Handles.constant(true, MethodType.methodType(boolean.class))
        : Handles.bound(new OperationGlobs(globs), "covers");
  }

  private static MethodHandle sourceOf(
      Parameter parameter, JoinPoint point, Gate gate, Headers headers, MethodType all) {
    if (parameter.getType() == Frame.class) {
      return Handles.parameter(0, all);
    } else if (parameter.getType().isArray()) {
      return gate.readsCall() ? Handles.array(point.entry) : Handles.constant(null, point.entry);
    }
    ExpressionKey key = parameter.getAnnotation(Given.class).value();
    return switch (key) {
      case OPERATION -> Handles.parameter(1, all);
      case DEVICE -> point.value(point.has(ExpressionKey.TENANT) ? ExpressionKey.TENANT : key);
      case INSTANCE -> point.has(key) ? point.value(key) : Handles.parameter(0, point.entry);
      case HEADER -> headers.request();
      default -> point.value(key);
    };
  }

  /** A frame stays open only for a body that runs. */
  static @Nullable Object entered(@Nullable Throwable thrown, @Nullable Object state, Frame frame) {
    if (state != frame) {
      frame.close();
    }
    return state;
  }

  private static MethodHandle plainExit(JoinPoint point, Gate gate) {
    MethodHandle verdict =
        point.isLockout() ? Judge.atExit(point) : Handles.constant(Verdict.NEUTRAL, point.exit);
    MethodHandle exit = Handles.find(Gate.class, "exit").bindTo(gate);
    return Frame.closingAfter(Handles.feed(exit, Handles.parameter(0, point.exit), verdict));
  }

  private static MethodHandle followedExit(JoinPoint point, Gate gate) {
    MethodHandle exit = Handles.bound(new CompletionWatcher(point), "exit").bindTo(gate);
    return Handles.collecting(exit, point.exit);
  }
}
