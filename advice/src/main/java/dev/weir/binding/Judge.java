package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.RefusedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Links {@code wrong} and {@code right} into a verdict. Weir's own refusal is never judged. */
final class Judge {
  /** Causes can form a circle. */
  private static final int MAX_CAUSES = 32;

  /** Takes {@code (result, thrown)}. */
  static final MethodHandle THREW = Handles.after(1, Handles.NOT_NULL);

  private Judge() {}

  /** {@code (frame, result, thrown, this, $0...)} to a verdict. */
  static MethodHandle atExit(JoinPoint point) {
    return MethodHandles.guardWithTest(
        Handles.find(Judge.class, "wasRefused").bindTo(point),
        Handles.constant(Verdict.NEUTRAL, point.exit),
        Handles.after(1, link(point)));
  }

  /**
   * {@code (result, thrown, this, $0...)} to a verdict.
   *
   * <p>A call that threw has no result. So that an outage is neither a guess nor a reset, it is
   * right only by an expression that reads {@code thrown}, and not wrong by one that reads only
   * {@code result}.
   */
  static MethodHandle link(JoinPoint point) {
    ParsedBinding parsed = point.binding.parsed;
    MethodHandle wrong = point.test(ExpressionKey.WRONG, false, true);
    MethodHandle right = point.test(ExpressionKey.RIGHT, false, false);
    MethodHandle never = Handles.constant(false, wrong.type());
    boolean wrongNeedsResult =
        parsed.reads(ExpressionKey.WRONG, "result") && !parsed.reads(ExpressionKey.WRONG, "thrown");
    MethodHandle ifThrown =
        choose(
            wrongNeedsResult ? never : wrong,
            parsed.reads(ExpressionKey.RIGHT, "thrown") ? right : never);

    return MethodHandles.guardWithTest(THREW, ifThrown, choose(wrong, right));
  }

  private static MethodHandle choose(MethodHandle wrong, MethodHandle right) {
    MethodType type = wrong.type().changeReturnType(Object.class);
    MethodHandle otherwise =
        MethodHandles.guardWithTest(
            right, Handles.constant(Verdict.RIGHT, type), Handles.constant(Verdict.NEUTRAL, type));
    return MethodHandles.guardWithTest(wrong, Handles.constant(Verdict.WRONG, type), otherwise);
  }

  /** Whether the call merely passes on the answer of a refusal inside it. */
  static boolean wasRefused(
      JoinPoint point, Frame frame, @Nullable Object result, @Nullable Object thrown) {
    return frame.stack.refusedSince(frame)
        && (thrown != null || point.acceptsAnswerOf(frame.stack.lastRefuser()))
        && isRefusal(frame.stack.lastRefusal(), result, (Throwable) thrown);
  }

  static boolean isRefusal(
      @Nullable Object answer, @Nullable Object result, @Nullable Throwable thrown) {
    if (thrown != null) {
      return findCause(thrown, cause -> cause == answer || cause instanceof RefusedException)
          != null;
    }
    // A primitive is boxed anew by each layer. The equals of other types is the host's code.
    return result == answer
        || ((answer instanceof Number || answer instanceof Character) && answer.equals(result));
  }

  static @Nullable Throwable findCause(@Nullable Throwable thrown, Predicate<Throwable> wanted) {
    Throwable cause = thrown;
    for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
      if (wanted.test(cause)) {
        return cause;
      }
    }
    return null;
  }
}
