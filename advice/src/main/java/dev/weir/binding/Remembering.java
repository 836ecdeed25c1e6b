package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.policy.RefusedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A binding without a limit. It serves the layers that run inside its call: it names values for
 * them and answers their refusals. It may also {@code run} an expression for its effect.
 */
record Remembering(JoinPoint point, CompiledExpression refuse) {
  private static final MethodHandle PUT = Handles.find(Frame.class, "put");

  static Layer link(JoinPoint point) {
    String[] names = point.binding.config().remember().keySet().toArray(new String[0]);
    int[] slots = Stream.of(names).map(Remembered::named).mapToInt(Remembered::slot).toArray();
    MethodHandle fill = Handles.find(Frame.class, "remember");
    fill =
        Handles.leading(
            MethodHandles.insertArguments(fill, 1, (Object) slots),
            point.entry.insertParameterTypes(0, Object.class));
    for (int i = 0; i < names.length; i++) {
      MethodHandle value = point.value("remember." + names[i], null);
      MethodHandle put = MethodHandles.insertArguments(PUT, 1, i);
      fill = MethodHandles.foldArguments(fill, MethodHandles.collectArguments(put, 1, value));
    }
    MethodHandle enter = MethodHandles.foldArguments(fill, Handles.find(Frame.class, "open"));
    MethodHandle answer =
        point.exitOf(new Remembering(point, new CompiledExpression(Refuser.statements(point))));
    MethodHandle exit =
        MethodHandles.guardWithTest(
            Handles.after(1, Judge.THREW),
            answer,
            Handles.leading(Frame.CLOSE_AND_PASS, point.exit));
    if (point.has(ExpressionKey.RUN)) {
      MethodHandle run = MethodHandles.dropReturn(point.value(ExpressionKey.RUN));
      if (point.binding.parsed.readsOutcome()) {
        exit = MethodHandles.foldArguments(exit, 1, run);
      } else {
        enter =
            MethodHandles.foldArguments(enter, MethodHandles.insertArguments(run, 0, null, null));
      }
    }
    return new Layer(
        point.ifApplicable(
            Handles.bound(point.binding.environment.limits(), "isOn"), Handles.after(1, enter)),
        exit);
  }

  /** Answers a default refusal that is leaving the method; any other exception goes on its way. */
  @Nullable Object exit(
      Frame frame, @Nullable Object result, Throwable thrown, @Nullable Object[] call)
      throws Throwable {
    Object answer = JoinPoint.FAILED;
    try {
      if (Judge.findCause(thrown, RefusedException.class::isInstance)
          instanceof RefusedException refused) {
        answer = refuse.of(call, refused.refusal);
      }
    } finally {
      frame.close();
    }
    return answer == JoinPoint.FAILED ? Layer.pass(result, thrown) : Refuser.deliver(point, answer);
  }
}
