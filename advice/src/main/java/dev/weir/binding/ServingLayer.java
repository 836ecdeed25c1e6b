package dev.weir.binding;

import dev.weir.config.Hook;
import dev.weir.config.Term;
import dev.weir.http.HostCall;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A hook by which a password check finds the request that its thread works for. Few requests check
 * a password, so one that serves only keeps its arguments in a frame, and allocates nothing.
 */
final class ServingLayer {
  private final JoinPoint point;
  private final Hook hook;
  private final HookTerms terms;

  private ServingLayer(JoinPoint point, Hook hook) {
    this.point = point;
    this.hook = hook;
    terms = new HookTerms(point, hook);
  }

  static Layer link(JoinPoint point, Hook hook) {
    ServingLayer layer = new ServingLayer(point, hook);
    MethodHandle isOn = Handles.bound(point.binding.environment.limits(), "isOn");
    if (hook.steps().contains(Hook.Step.CARRY)) {
      if (hook.has(Term.CARRIED)) {
        point.binding.environment.carriers().add(layer);
      }
      MethodHandle carry = Handles.collecting(Handles.bound(layer, "carry"), point.entry);
      return new Layer(Handles.onlyIf(isOn, carry), point.exitOf(layer));
    }
    MethodHandle fill = Handles.parameter(0, point.entry.insertParameterTypes(0, Object.class));
    for (int i = 0; i < point.entry.parameterCount(); i++) {
      MethodHandle put = MethodHandles.insertArguments(Handles.find(Frame.class, "put"), 1, i);
      put = put.asType(put.type().changeParameterType(1, point.entry.parameterType(i)));
      List<Class<?>> skipped = point.entry.parameterList().subList(0, i);
      fill = MethodHandles.foldArguments(fill, MethodHandles.dropArguments(put, 1, skipped));
    }
    return new Layer(
        Handles.onlyIf(isOn, MethodHandles.foldArguments(fill, Handles.bound(layer, "open"))),
        Handles.leading(Frame.CLOSE_AND_PASS, point.exit));
  }

  /** A call of the request that this thread works for, or null. */
  static @Nullable HostCall current(Set<ServingLayer> carriers) {
    HostCall call = CallStack.current().served();
    for (ServingLayer carrier : carriers.toArray(new ServingLayer[0])) {
      call = call != null ? call : carrier.requestOf(new Object[0]);
    }
    return call;
  }

  @Nullable HostCall requestOf(@Nullable Object[] kept) {
    HookCall call =
        new HookCall(hook, point, terms, Arrays.copyOf(kept, point.entry.parameterCount()));
    if (!hook.has(Term.CARRIED)) {
      return call;
    }
    return call.evaluate(Term.CARRIED, null, null) instanceof HostCall carried ? carried : null;
  }

  Frame open() {
    Frame frame = Frame.open();
    frame.serving = this;
    return frame;
  }

  Object carry(@Nullable Object[] arguments) {
    HookCall call = new HookCall(hook, point, terms, arguments);
    call.evaluate(Term.BEFORE, null, null);
    return call;
  }

  @SuppressWarnings("UnusedVariable") // Every exit takes the call.
  @Nullable Object exit(
      HookCall call, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    Object watched = thrown == null ? call.evaluate(Term.WATCH, null, result) : null;
    return Layer.pass(watched == null || watched == JoinPoint.FAILED ? result : watched, thrown);
  }
}
