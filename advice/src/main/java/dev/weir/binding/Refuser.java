package dev.weir.binding;

import dev.weir.expression.Thrown;
import dev.weir.policy.CooldownLimit;
import dev.weir.policy.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns a refusal into what the woven method returns or throws in place of its body. */
final class Refuser {
  private static final MethodHandle IS_SKIPPED = Handles.find(Refuser.class, "isSkipped");
  private static final MethodHandle UNWRAP = Handles.find(Refuser.class, "unwrap");
  private static final MethodHandle DELIVER = Handles.find(Refuser.class, "deliver");
  private static final MethodHandle OR_DEFAULT = Handles.find(Refuser.class, "orDefault");

  private Refuser() {}

  /**
   * Adds to an exit the case of a gate whose state is an {@code Optional}: the body was skipped.
   */
  static MethodHandle answering(JoinPoint point, MethodHandle exit) {
    MethodHandle refused = MethodHandles.filterReturnValue(answer(point), DELIVER.bindTo(point));
    MethodHandle skipped =
        MethodHandles.guardWithTest(
            Handles.leading(Handles.find(Refuser.class, "isPlaceholder"), refused.type()),
            Handles.leading(Handles.find(Gate.Placeholder.class, "value"), refused.type()),
            refused);
    return MethodHandles.guardWithTest(
        Handles.leading(IS_SKIPPED, point.exit),
        MethodHandles.dropArguments(
            MethodHandles.filterArguments(skipped, 0, UNWRAP), 1, Object.class, Object.class),
        exit);
  }

  /** {@code (error, this, $0...)} to a value that the method can return, or a {@link Thrown}. */
  static MethodHandle answer(JoinPoint point) {
    MethodHandle refuse = statements(point);
    return Handles.feed(OR_DEFAULT.bindTo(point), refuse, Handles.parameter(0, refuse.type()));
  }

  /** Like {@link #answer}, but {@link JoinPoint#FAILED} where that gives the default. */
  static MethodHandle statements(JoinPoint point) {
    return point.binding.config().refuse().isEmpty()
        ? Handles.after(1, Handles.constant(JoinPoint.FAILED, point.entry))
        : point.value("refuse", point.returnType.fitting());
  }

  static boolean isSkipped(Object state) {
    return state instanceof Optional;
  }

  static Object unwrap(Optional<?> state) {
    return state.orElseThrow();
  }

  static boolean isPlaceholder(Object answer) {
    return answer instanceof Gate.Placeholder;
  }

  static @Nullable Object orDefault(JoinPoint point, @Nullable Object answer, Refusal refusal) {
    if (answer != JoinPoint.FAILED) {
      return answer;
    } else if (point.binding.limit instanceof CooldownLimit) {
      // The request is not lost, so there is nothing to throw.
      return point.returnType.zero();
    }
    RuntimeException refused = refusal.exception();
    return point.returnType.takesFuture()
        ? CompletableFuture.failedFuture(refused)
        : new Thrown(refused);
  }

  static @Nullable Object deliver(JoinPoint point, @Nullable Object answer) throws Throwable {
    Throwable thrown = answer instanceof Thrown statement ? statement.exception() : null;
    CallStack.current().noteRefusal(point, thrown != null ? thrown : answer);
    return Layer.pass(answer, thrown);
  }
}
