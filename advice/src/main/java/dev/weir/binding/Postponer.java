package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the stand-in for a postponed call by {@code defer}, and makes the call in its turn. */
final class Postponer {
  /**
   * The decision on a postponed call.
   *
   * @param enter the rest of {@link Gate#enter}
   * @param abandon runs in its place when nobody is waiting for the call any more
   */
  record Turn(Function<Frame, @Nullable Object> enter, Runnable abandon) {}

  private final Site site;
  private final Follower follower;
  private final Formula defer;
  private final Formula resumeOn;

  Postponer(Site site) {
    this.site = site;
    follower = new Follower(site);
    defer = new Formula(site.returnValue(ExpressionKey.DEFER));
    resumeOn = new Formula(site.value(ExpressionKey.RESUME_ON));
  }

  /**
   * Returns what the method returns for now, or {@link Site#FAILED} if there is no such value.
   *
   * @param queue puts the call in line, which is done only if it has a stand-in
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Every failure ends up in `later`.
  @Nullable Object postpone(
      Gate gate, @Nullable Object[] call, Function<Executor, CompletableFuture<Turn>> queue) {
    CompletableFuture<@Nullable Object> later = new CompletableFuture<>();
    Object standIn = standIn(call, later);
    if (standIn == Site.FAILED) {
      return standIn;
    }
    if (standIn != later && standIn instanceof CompletableFuture<?> future) {
      future.whenComplete((value, failure) -> passOnCancellation(future, later));
    }
    CallContext context = new CallContext();
    Executor executor = executor(call);
    queue
        .apply(site.binding.environment.background())
        .thenAccept(
            turn -> {
              try {
                executor.execute(() -> context.run(() -> resume(gate, call, turn, later)));
              } catch (RuntimeException rejected) {
                turn.abandon().run();
                later.completeExceptionally(rejected);
              }
            });
    return standIn;
  }

  /** A future does not tell the one that it was made from. */
  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
  private static void passOnCancellation(
      CompletableFuture<?> standIn, CompletableFuture<@Nullable Object> later) {
    if (!later.cancel(false) && standIn.isCancelled()) {
      later.thenAccept(
          result -> {
            if (result instanceof Future<?> underWay) {
              underWay.cancel(false);
            }
          });
    }
  }

  private void resume(
      Gate gate, @Nullable Object[] call, Turn turn, CompletableFuture<@Nullable Object> later) {
    if (later.isDone()) {
      turn.abandon().run();
      return;
    }
    try {
      later.complete(follower.replay(gate, call, turn.enter()));
    } catch (Throwable thrown) {
      later.completeExceptionally(thrown);
    }
  }

  // The method's own type says that its result is a stage, and its caller takes that stage.
  @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"})
  private @Nullable Object standIn(
      @Nullable Object[] call, CompletableFuture<@Nullable Object> later) {
    if (site.has(ExpressionKey.DEFER)) {
      return defer.of(call, later);
    }
    if (site.returnType.takesFuture()) {
      return later.thenCompose(stage -> (CompletionStage<Object>) Objects.requireNonNull(stage));
    }
    site.fault(
        ExpressionKey.DEFER,
        "the binding has none, so an attempt that finds no free permit is refused. Add one that builds a "
            + site.returnType.type().getTypeName()
            + " from later");
    return Site.FAILED;
  }

  private Executor executor(@Nullable Object[] call) {
    Object chosen = resumeOn.of(call);
    if (chosen instanceof Executor executor) {
      return executor;
    }
    if (chosen != null && chosen != Site.FAILED) {
      site.fault(
          ExpressionKey.RESUME_ON,
          "it gives a " + chosen.getClass().getName() + ", not an Executor");
    }
    return site.binding.environment.background();
  }
}
