package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Builds the stand-in for a postponed call by {@code defer}, and runs the call in its turn. */
final class Postponer {
  /** The rest of a postponed call, given the decision on it. */
  interface Resumption {
    @Nullable Object resume(long wait) throws Throwable;
  }

  private final Site site;
  private final Formula defer;
  private final Formula resumeOn;

  Postponer(Site site) {
    this.site = site;
    defer = new Formula(site.returnValue(ExpressionKey.DEFER));
    resumeOn = new Formula(site.value(ExpressionKey.RESUME_ON));
  }

  /**
   * Returns what the method returns for now, or {@link Site#FAILED} if there is no such value.
   *
   * @param abandon runs in place of the resumption when nobody is waiting for it any more
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Every failure ends up in `later`.
  @Nullable Object postpone(
      @Nullable Object[] call,
      CompletableFuture<Long> decision,
      Resumption resumption,
      Runnable abandon) {
    CompletableFuture<@Nullable Object> later = new CompletableFuture<>();
    Object standIn = standIn(call, later);
    if (standIn == Site.FAILED) {
      later.cancel(false);
    }
    CallContext context = new CallContext();
    Executor executor = executor(call);
    decision.thenAccept(
        wait -> {
          try {
            executor.execute(() -> context.run(() -> complete(later, wait, resumption, abandon)));
          } catch (RuntimeException rejected) {
            abandon.run();
            later.completeExceptionally(rejected);
          }
        });
    return standIn;
  }

  private static void complete(
      CompletableFuture<@Nullable Object> later,
      long wait,
      Resumption resumption,
      Runnable abandon) {
    if (later.isDone()) {
      abandon.run();
      return;
    }
    try {
      later.complete(resumption.resume(wait));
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
        "the binding has none, so an attempt that finds no free slot is refused. Add one that builds a "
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
