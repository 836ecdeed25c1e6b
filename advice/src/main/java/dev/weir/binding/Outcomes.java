package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.Verdict;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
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
    await = new Formula(site.value(ExpressionKey.AWAIT));
    watch = new Formula(site.returnValue(ExpressionKey.WATCH));
  }

  /**
   * Returns or throws what the method is to. The listener hears at most one verdict, now or later,
   * and none if the call is cancelled.
   */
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
    Observer observer = new Observer(judge, frame, call, listener);
    if (thrown != null || !site.endsLater()) {
      observer.accept(result, thrown);
      return Layer.pass(result, thrown);
    }
    return site.has(ExpressionKey.WATCH)
        ? watched(result, call, observer)
        : awaited(result, call, observer);
  }

  private @Nullable Object watched(
      @Nullable Object result, @Nullable Object[] call, Observer observer) {
    Object watched = watch.of(call, result, observer);
    if (watched != Site.FAILED) {
      return watched;
    }
    observer.fail();
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host takes it.
  private @Nullable Object awaited(
      @Nullable Object result, @Nullable Object[] call, Observer observer) {
    Object stage = site.has(ExpressionKey.AWAIT) ? await.of(call, result) : result;
    if (stage == result && stage instanceof CompletableFuture<?> future && Twin.suits(future)) {
      return Twin.of(future, observer);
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
}
