package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.Verdict;
import dev.weir.policy.Limit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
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
  /** The frame, the operation and the value of {@code when} come before the call. */
  private static final int BEFORE_CALL = 3;

  private GateLayer() {}

  static Layer link(Site site, Limit limit, Gate gate, Headers headers) {
    MethodHandle exit = gate.keepsCall() ? followedExit(site, gate) : plainExit(site, gate);
    return new Layer(entry(site, limit, gate, headers), Refuser.answering(site, exit));
  }

  private static MethodHandle entry(Site site, Limit limit, Gate gate, Headers headers) {
    MethodType all = site.entry.insertParameterTypes(0, Object.class, Object.class, Object.class);
    MethodHandle enter =
        Handles.feed(
            Handles.find(Gate.class, "enter").bindTo(gate),
            Handles.parameter(0, all),
            Handles.after(BEFORE_CALL, site.value(ExpressionKey.ADDRESS)),
            Handles.after(BEFORE_CALL, headers.request()),
            Handles.after(
                BEFORE_CALL,
                site.text(site.isLockout() ? ExpressionKey.ACCOUNT : ExpressionKey.USER)),
            Handles.after(BEFORE_CALL, site.credential()),
            Handles.parameter(1, all),
            Handles.after(BEFORE_CALL, site.text(ExpressionKey.DEVICE)),
            Handles.after(BEFORE_CALL, identity(site)),
            Handles.after(BEFORE_CALL, call(site, gate)));
    MethodHandle guarded =
        MethodHandles.tryFinally(
            enter,
            Handles.find(GateLayer.class, "entered")
                .asType(
                    MethodType.methodType(
                        Object.class, Throwable.class, Object.class, Object.class)));
    MethodHandle framed =
        Handles.let(Handles.after(1, site.frame(gate.keepsCall())), Handles.NOT_NULL, guarded);
    return site.ifApplicable(
        Handles.isOn(limit), Handles.let(Handles.after(1, operation(site)), covers(site), framed));
  }

  private static MethodHandle operation(Site site) {
    return site.has(ExpressionKey.OPERATION)
        ? site.text(ExpressionKey.OPERATION)
        : Handles.constant(site.method.name(), site.entry);
  }

  private static MethodHandle covers(Site site) {
    List<String> globs = site.binding.config().operations();
    return globs.isEmpty()
        ? Handles.constant(true, MethodType.methodType(boolean.class))
        : Handles.bound(new OperationGlobs(globs), "covers");
  }

  private static MethodHandle identity(Site site) {
    if (site.has(ExpressionKey.INSTANCE)) {
      return site.value(ExpressionKey.INSTANCE);
    }
    return site.isLockout() ? site.value(ExpressionKey.ATTEMPT) : Handles.parameter(0, site.entry);
  }

  private static MethodHandle call(Site site, Gate gate) {
    return gate.readsCall()
        ? Handles.collecting(MethodHandles.identity(Object.class), site.entry)
        : Handles.constant(null, site.entry);
  }

  /** A frame stays open only for a body that runs. */
  static @Nullable Object entered(@Nullable Throwable thrown, @Nullable Object state, Frame frame) {
    if (state != frame) {
      frame.close();
    }
    return state;
  }

  private static MethodHandle plainExit(Site site, Gate gate) {
    MethodHandle pass = Handles.leading(Frame.CLOSE_AND_PASS, site.exit);
    MethodHandle end =
        Handles.feed(
            Handles.find(Gate.class, "exit").bindTo(gate),
            Handles.parameter(0, site.exit),
            site.isLockout() ? Judge.atExit(site) : Handles.constant(Verdict.NEUTRAL, site.exit));
    // A frame that a stack overflow left open would take in the thread's next caller.
    return MethodHandles.foldArguments(
        pass, MethodHandles.catchException(end, Throwable.class, Frame.CLOSE_AND_THROW));
  }

  private static MethodHandle followedExit(Site site, Gate gate) {
    MethodHandle exit = Handles.bound(new Follower(site), "exit").bindTo(gate);
    return Handles.collecting(exit, site.exit);
  }
}
