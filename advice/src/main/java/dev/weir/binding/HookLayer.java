package dev.weir.binding;

import dev.weir.config.Hook;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.http.Traffic;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Joins a hook of an HTTP stack to {@link Traffic}. Most calls are for a request that nothing
 * covers, so method handles first ask whether one matters, while its arguments are on the stack.
 */
final class HookLayer {
  private final JoinPoint point;
  private final Hook hook;
  private final HookTerms terms;
  private final Traffic traffic;

  private HookLayer(JoinPoint point, Hook hook) {
    this.point = point;
    this.hook = hook;
    terms = new HookTerms(point, hook);
    traffic = point.binding.environment.traffic();
  }

  static Layer link(JoinPoint point, Hook hook) {
    HookLayer layer = new HookLayer(point, hook);
    if (!hook.isAfter()) {
      MethodHandle enter = Handles.collecting(Handles.bound(layer, "enter"), point.entry);
      return new Layer(Handles.onlyIf(layer.matters(), enter), point.exitOf(layer));
    }
    // The request's exchange may be opened while the method runs, so the question comes afterwards.
    MethodHandle after = Handles.collecting(Handles.bound(layer, "after"), point.exit);
    MethodHandle pass = Handles.leading(Layer.PASS, point.exit);
    return new Layer(
        Handles.constant(true, point.entry),
        MethodHandles.guardWithTest(Handles.after(3, layer.matters()), after, pass));
  }

  /** {@code (this, $0...)} to whether the call has to be looked at. */
  private MethodHandle matters() {
    MethodHandle never = Handles.constant(false, point.entry.changeReturnType(boolean.class));
    MethodHandle isOn = Handles.bound(point.binding.environment.limits(), "isOn");
    if (hook.steps().contains(Step.START)) {
      return never;
    } else if (hook.opens()) {
      MethodHandle applies = Handles.feed(Handles.find(HookLayer.class, "applies"), when());
      MethodHandle covers =
          Handles.feed(
              Handles.bound(traffic, "covers"),
              terms.onStack(Term.METHOD),
              terms.onStack(Term.ROUTED),
              terms.onStack(Term.HANDLER_PATH));
      return MethodHandles.guardWithTest(
          isOn, MethodHandles.guardWithTest(applies, covers, never), never);
    }
    MethodHandle follows =
        MethodHandles.guardWithTest(
            Handles.bound(traffic, "followsAny"),
            Handles.feed(Handles.bound(traffic, "follows"), terms.onStack(Term.ID)),
            never);
    if (!hook.steps().contains(Step.HEADERS)) {
      return follows;
    }
    MethodHandle isMarked = Handles.feed(Handles.NOT_NULL, terms.onStack(Term.REFUSED_FOR));
    return MethodHandles.guardWithTest(follows, Handles.constant(true, never.type()), isMarked);
  }

  private MethodHandle when() {
    return hook.has(Term.WHEN) ? terms.onStack(Term.WHEN) : Handles.constant(true, point.entry);
  }

  static boolean applies(@Nullable Object when) {
    return when != null && JoinPoint.applies(when);
  }

  Object enter(@Nullable Object[] arguments) {
    HookCall call = new HookCall(hook, point, terms, arguments);
    traffic.enter(call);
    return call.isSkipped() ? Optional.of(call) : call;
  }

  @SuppressWarnings("UnusedVariable") // Every exit takes the state.
  @Nullable Object after(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    return exit(enter(arguments), result, thrown, arguments);
  }

  @SuppressWarnings("UnusedVariable") // Every exit takes the call.
  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    HookCall call = (HookCall) (state instanceof Optional<?> skipped ? skipped.get() : state);
    call.ended(result, (Throwable) thrown);
    return Layer.pass(traffic.leave(call, call.result, call.thrown != null), call.thrown);
  }
}
