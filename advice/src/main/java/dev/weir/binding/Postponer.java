package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the placeholder for a postponed call by {@code defer}, and makes the call in its turn. */
final class Postponer {
  /**
   * The decision on a postponed call.
   *
   * @param enter the rest of {@link Gate#enter}
   * @param abandon runs in its place when nobody is waiting for the call any more
   */
  record Decision(Function<Frame, @Nullable Object> enter, Runnable abandon) {}

  private final JoinPoint point;
  private final CompletionWatcher watcher;
  private final CompiledExpression defer;
  private final CompiledExpression resumeOn;

  Postponer(JoinPoint point) {
    this.point = point;
    watcher = new CompletionWatcher(point);
    defer = new CompiledExpression(point.value(ExpressionKey.DEFER));
    resumeOn = new CompiledExpression(point.value(ExpressionKey.RESUME_ON));
  }

  /**
   * Returns what the method returns for now, or {@link JoinPoint#FAILED} if there is no such value.
   *
   * @param queue puts the call in line, which is done only if it has a placeholder
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Every failure ends up in `later`.
  @Nullable Object postpone(
      Gate gate, @Nullable Object[] call, Function<Executor, CompletableFuture<Decision>> queue) {
    CompletableFuture<@Nullable Object> later = new CompletableFuture<>();
    Object placeholder = placeholder(call, later);
    if (placeholder == JoinPoint.FAILED) {
      return placeholder;
    }
    if (placeholder != later && placeholder instanceof CompletableFuture<?> future) {
      future.whenComplete((value, failure) -> passOnCancellation(future, later));
    }
    CallContext context = new CallContext();
    Executor executor = executor(call);
    queue
        .apply(point.binding.environment.background())
        .thenAccept(
            decision -> {
              try {
                executor.execute(() -> context.run(() -> resume(gate, call, decision, later)));
              } catch (RuntimeException rejected) {
                decision.abandon().run();
                later.completeExceptionally(rejected);
              }
            });
    return placeholder;
  }

  /** A future does not tell the one that it was made from. */
  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
  private static void passOnCancellation(
      CompletableFuture<?> placeholder, CompletableFuture<@Nullable Object> later) {
    if (!later.cancel(false) && placeholder.isCancelled()) {
      later.thenAccept(
          result -> {
            if (result instanceof Future<?> underWay) {
              underWay.cancel(false);
            }
          });
    }
  }

  private void resume(
      Gate gate,
      @Nullable Object[] call,
      Decision decision,
      CompletableFuture<@Nullable Object> later) {
    if (later.isDone()) {
      decision.abandon().run();
      return;
    }
    try {
      later.complete(watcher.replay(gate, call, decision.enter()));
    } catch (Throwable thrown) {
      later.completeExceptionally(thrown);
    }
  }

  // The method's own type says that its result is a stage, and its caller takes that stage.
  @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"})
  private @Nullable Object placeholder(
      @Nullable Object[] call, CompletableFuture<@Nullable Object> later) {
    if (point.has(ExpressionKey.DEFER)) {
      return defer.of(call, later);
    }
    if (point.returnType.takesFuture()) {
      return later.thenCompose(stage -> (CompletionStage<Object>) Objects.requireNonNull(stage));
    }
    point.fault(
        ExpressionKey.DEFER,
        "the binding has none, so an attempt that finds no free permit is refused. Add one that builds a "
            + point.returnType.type().getTypeName()
            + " from later");
    return JoinPoint.FAILED;
  }

  private Executor executor(@Nullable Object[] call) {
    Object chosen = resumeOn.of(call);
    if (chosen instanceof Executor executor) {
      return executor;
    }
    if (chosen != null && chosen != JoinPoint.FAILED) {
      point.fault(
          ExpressionKey.RESUME_ON,
          "it gives a " + chosen.getClass().getName() + ", not an Executor");
    }
    return point.binding.environment.background();
  }
}
