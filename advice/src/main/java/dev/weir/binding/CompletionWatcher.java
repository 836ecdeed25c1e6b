package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.CooldownLimit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows a call to its end: its return, or that of its stage, by {@code await} or {@code watch}.
 */
final class CompletionWatcher {
  private final JoinPoint point;
  private final CompiledExpression judge;
  private final CompiledExpression neutral;
  private final CompiledExpression await;
  private final CompiledExpression watch;
  private final CompiledExpression refuse;

  CompletionWatcher(JoinPoint point) {
    this.point = point;
    judge = new CompiledExpression(Judge.link(point));
    neutral = new CompiledExpression(point.test(ExpressionKey.NEUTRAL, false, false));
    await = new CompiledExpression(point.value(ExpressionKey.AWAIT));
    watch = new CompiledExpression(point.value(ExpressionKey.WATCH));
    refuse = new CompiledExpression(Refuser.answer(point));
  }

  /** The exit of a gate that keeps its call. Returns or throws what the method is to. */
  @Nullable Object exit(
      Gate gate,
      Frame frame,
      @Nullable Object result,
      @Nullable Throwable thrown,
      @Nullable Object[] call)
      throws Throwable {
    // With `attempt` alone, returning is not the end: a report will name the attempt later.
    boolean reportFollows =
        point.has(ExpressionKey.ATTEMPT)
            && !point.endsLater()
            && !Judge.wasRefused(point, frame, result, thrown)
            && (point.has(ExpressionKey.NEUTRAL)
                ? !Boolean.TRUE.equals(neutral.of(call, result, thrown))
                : thrown == null);
    Consumer<Verdict> end =
        verdict -> {
          if (verdict != Verdict.NEUTRAL || !reportFollows) {
            gate.exit(frame, verdict);
          }
        };
    gate.returned(frame);
    return follow(() -> gate.cancel(frame), end, frame, result, thrown, call);
  }

  /** Makes a call that was put off: the gate decides again, and the method is called again. */
  @Nullable Object replay(
      Gate gate, @Nullable Object[] call, Function<Frame, @Nullable Object> enter)
      throws Throwable {
    Frame frame = CallStack.current().open(/* kept= */ true);
    Object state = null;
    try {
      state = enter.apply(frame);
    } finally {
      GateLayer.entered(null, state, frame);
    }
    if (state instanceof Optional<?> refusal) {
      return Refuser.deliver(point, refuse.of(call, refusal.orElseThrow()));
    }
    Object result;
    try {
      result = frame.stack.replay(point.method, call);
    } catch (Throwable thrown) {
      return exit(gate, frame, null, thrown, call);
    }
    return exit(gate, frame, result, null, call);
  }

  /**
   * Closes the frame, and returns or throws what the method is to.
   *
   * @param end hears at most one verdict, now or later
   */
  @Nullable Object follow(
      Runnable cancel,
      Consumer<Verdict> end,
      Frame frame,
      @Nullable Object result,
      @Nullable Throwable thrown,
      @Nullable Object[] call)
      throws Throwable {
    try {
      if (point.isLockout() && Judge.wasRefused(point, frame, result, thrown)) {
        end.accept(Verdict.NEUTRAL);
        return Layer.pass(result, thrown);
      }
      Callback callback = new Callback(judge, frame, call, end, cancel);
      // Other limits also wait for a stage that the method's type does not promise.
      boolean later =
          point.endsLater() || (!point.isLockout() && result instanceof CompletionStage);
      if (thrown != null || !later) {
        callback.ended(result, thrown);
        return Layer.pass(result, thrown);
      }
      return point.has(ExpressionKey.WATCH)
          ? watched(result, call, callback)
          : awaited(result, call, callback);
    } finally {
      frame.close();
    }
  }

  private @Nullable Object watched(
      @Nullable Object result, @Nullable Object[] call, Callback callback) {
    Object watched = watch.of(call, result, callback);
    if (watched != JoinPoint.FAILED) {
      return watched;
    }
    callback.fail();
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host takes it.
  private @Nullable Object awaited(
      @Nullable Object result, @Nullable Object[] call, Callback callback) {
    Object stage = point.has(ExpressionKey.AWAIT) ? await.of(call, result) : result;
    // A subclass has behaviour of its own, which a copy would lose.
    if (stage == result
        && stage instanceof CompletableFuture<?> future
        && future.getClass() == CompletableFuture.class
        && !future.isDone()) {
      return completingAfter(future, callback);
    } else if (stage instanceof CompletionStage<?> later) {
      later.whenComplete(callback);
    } else if (stage == null) {
      callback.run();
    } else {
      // A cooldown may well end its cycle when the method returns.
      if (stage != JoinPoint.FAILED
          && (point.has(ExpressionKey.AWAIT) || !(point.binding.limit instanceof CooldownLimit))) {
        point.fault(
            ExpressionKey.AWAIT,
            "it gives a " + stage.getClass().getName() + ", not a CompletionStage");
      }
      callback.fail();
    }
    return result;
  }

  /**
   * A future runs its newest callbacks first, so on the original the host's would hold the permit
   * while they work. What is done to the copy, such as cancelling it, is done to the original.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Neither callback can fail.
  private static <T> CompletableFuture<T> completingAfter(
      CompletableFuture<T> original, Callback callback) {
    CompletableFuture<T> copy = new CompletableFuture<>();
    original.whenComplete(
        (value, failure) -> {
          try {
            callback.accept(value, failure);
          } finally {
            complete(copy, value, failure);
          }
        });
    copy.whenComplete((value, failure) -> complete(original, value, failure));
    return copy;
  }

  private static <T> void complete(
      CompletableFuture<T> future, T value, @Nullable Throwable failure) {
    if (failure == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(failure);
    }
  }
}
