package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.Verdict;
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
final class Follower {
  private final Site site;
  private final Formula judge;
  private final Formula neutral;
  private final Formula await;
  private final Formula watch;
  private final Formula refuse;

  Follower(Site site) {
    this.site = site;
    judge = new Formula(Judge.link(site));
    neutral = new Formula(site.test(ExpressionKey.NEUTRAL, false, false));
    await = new Formula(site.value(ExpressionKey.AWAIT));
    watch = new Formula(site.returnValue(ExpressionKey.WATCH));
    refuse = new Formula(Refuser.answer(site));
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
        site.has(ExpressionKey.ATTEMPT)
            && !site.endsLater()
            && !Judge.wasRefused(site, frame, result, thrown)
            && (site.has(ExpressionKey.NEUTRAL)
                ? !Boolean.TRUE.equals(neutral.of(call, result, thrown))
                : thrown == null);
    Consumer<Verdict> end =
        verdict -> {
          if (verdict != Verdict.NEUTRAL || !reportFollows) {
            gate.exit(frame, verdict);
          }
        };
    gate.returned(frame);
    return follow(frame, result, thrown, call, end, () -> gate.cancel(frame));
  }

  /** Makes a call that was put off: the gate decides again, and the method is called again. */
  @Nullable Object replay(
      Gate gate, @Nullable Object[] call, Function<Frame, @Nullable Object> enter)
      throws Throwable {
    Frame frame = CallStack.current().openKept();
    Object result;
    try {
      if (enter.apply(frame) instanceof Optional<?> refusal) {
        frame.close();
        return Refuser.deliver(site, refuse.of(call, refusal.orElseThrow()));
      }
    } catch (Throwable thrown) {
      frame.close();
      throw thrown;
    }
    try {
      result = frame.stack.replay(site.method, call);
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
      Frame frame,
      @Nullable Object result,
      @Nullable Throwable thrown,
      @Nullable Object[] call,
      Consumer<Verdict> end,
      Runnable cancel)
      throws Throwable {
    try {
      if (site.isLockout() && Judge.wasRefused(site, frame, result, thrown)) {
        end.accept(Verdict.NEUTRAL);
        return Layer.pass(result, thrown);
      }
      Callback callback = new Callback(judge, frame, call, end, cancel);
      // Other limits also wait for a stage that the method's type does not promise.
      boolean later = site.endsLater() || (!site.isLockout() && result instanceof CompletionStage);
      if (thrown != null || !later) {
        callback.ended(result, thrown);
        return Layer.pass(result, thrown);
      }
      return site.has(ExpressionKey.WATCH)
          ? watched(result, call, callback)
          : awaited(result, call, callback);
    } finally {
      frame.close();
    }
  }

  private @Nullable Object watched(
      @Nullable Object result, @Nullable Object[] call, Callback callback) {
    Object watched = watch.of(call, result, callback);
    if (watched != Site.FAILED) {
      return watched;
    }
    callback.fail();
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host takes it.
  private @Nullable Object awaited(
      @Nullable Object result, @Nullable Object[] call, Callback callback) {
    Object stage = site.has(ExpressionKey.AWAIT) ? await.of(call, result) : result;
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
      if (stage != Site.FAILED
          && (site.has(ExpressionKey.AWAIT) || !(site.binding.limit instanceof CooldownLimit))) {
        site.fault(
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
