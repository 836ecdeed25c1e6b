package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.Verdict;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a call's result, by {@code await} or {@code watch}, until it has a verdict. */
final class Outcomes {
  private final Site site;
  private final Formula judge;
  private final Formula await;
  private final Formula watch;

  Outcomes(Site site) {
    this.site = site;
    judge = new Formula(Judge.link(site));
    await = new Formula(site.value(ExpressionKey.AWAIT, "result"));
    watch =
        new Formula(
            site.value(
                "watch",
                site.binding.parsed.get(ExpressionKey.WATCH),
                site.parameters("result", "report"),
                site.returnType.fitting()));
  }

  /** Whether the method returns before its outcome is known. */
  static boolean comeLater(Site site) {
    return site.has(ExpressionKey.AWAIT)
        || site.has(ExpressionKey.WATCH)
        || site.returnType.isFuture();
  }

  /**
   * Returns or throws what the method is to. The listener hears at most one verdict, now or later,
   * and none if the call is cancelled.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The host takes it.
  @Nullable Object observe(
      Frame frame,
      @Nullable Object result,
      @Nullable Throwable thrown,
      @Nullable Object[] call,
      Consumer<Verdict> listener)
      throws Throwable {
    if (Judge.wasRefused(site, frame, result, thrown)) {
      listener.accept(Verdict.NEUTRAL);
      return Layer.pass(result, thrown);
    }
    Observer observer = new Observer(frame, call, listener);
    if (thrown != null || !comeLater(site)) {
      observer.accept(result, thrown);
      return Layer.pass(result, thrown);
    }
    if (site.has(ExpressionKey.WATCH)) {
      Object watched = watch.of(call, result, observer);
      if (watched != Site.FAILED) {
        return watched;
      }
      observer.fail();
      return result;
    }
    Object stage = site.has(ExpressionKey.AWAIT) ? await.of(call, result) : result;
    if (stage == result
        && stage instanceof CompletableFuture<?> future
        && isPlainAndPending(future)) {
      return afterVerdict(future, observer);
    } else if (stage instanceof CompletionStage<?> later) {
      later.whenComplete(observer);
    } else if (stage == null) {
      observer.run();
    } else {
      if (stage != Site.FAILED) {
        site.fault(
            ExpressionKey.AWAIT,
            "it gives a " + stage.getClass().getName() + ", not a CompletionStage");
      }
      observer.fail();
    }
    return result;
  }

  private static boolean isPlainAndPending(CompletableFuture<?> future) {
    return future.getClass() == CompletableFuture.class && !future.isDone();
  }

  /**
   * A future runs its newest callbacks first, so the host's would hold the slot while they work.
   * They are put on a twin that completes after the verdict. What is done to the twin, such as
   * cancelling it, is done to the original.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Neither callback can fail.
  private static <T> CompletableFuture<T> afterVerdict(
      CompletableFuture<T> original, Observer observer) {
    CompletableFuture<T> twin = new CompletableFuture<>();
    original.whenComplete(
        (value, failure) -> {
          try {
            observer.accept(value, failure);
          } finally {
            complete(twin, value, failure);
          }
        });
    twin.whenComplete((value, failure) -> complete(original, value, failure));
    return twin;
  }

  private static <T> void complete(
      CompletableFuture<T> future, T value, @Nullable Throwable failure) {
    if (failure == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(failure);
    }
  }

  /** The {@code report} of a {@code watch}, in the shapes that callbacks have. */
  final class Observer
      implements Consumer<@Nullable Object>,
          BiConsumer<@Nullable Object, @Nullable Object>,
          Runnable {
    private final CallContext context = new CallContext();
    private final AtomicBoolean heard = new AtomicBoolean();
    private final @Nullable Object refusalInside;
    private final @Nullable Object[] call;
    private final Consumer<Verdict> listener;

    private Observer(Frame frame, @Nullable Object[] call, Consumer<Verdict> listener) {
      refusalInside = frame.stack.refusedSince(frame) ? frame.stack.lastRefusal() : null;
      this.call = call;
      this.listener = listener;
    }

    @Override
    public void run() {
      accept(null, null);
    }

    @Override
    public void accept(@Nullable Object outcome) {
      accept(outcome instanceof Throwable ? null : outcome, outcome);
    }

    @Override
    public void accept(@Nullable Object value, @Nullable Object failure) {
      Throwable thrown = failure instanceof Throwable wrapped ? unwrap(wrapped) : null;
      // The host's check may go on after a cancellation, so the slot is not given back.
      if (thrown instanceof CancellationException || heard.getAndSet(true)) {
        return;
      }
      if (thrown != null && Judge.isRefusal(refusalInside, null, thrown)) {
        listener.accept(Verdict.NEUTRAL);
      } else {
        context.runRemembering(
            () -> listener.accept((Verdict) Objects.requireNonNull(judge.of(call, value, thrown))));
      }
    }

    /** An outcome that cannot be seen must not be a free guess. */
    private void fail() {
      if (!heard.getAndSet(true)) {
        listener.accept(Verdict.WRONG);
      }
    }
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause =
        Judge.findCause(
            failure,
            found ->
                !(found instanceof CompletionException || found instanceof ExecutionException));
    return cause != null ? cause : failure;
  }
}
