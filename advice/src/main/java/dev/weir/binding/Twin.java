package dev.weir.binding;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a pending future, and completes only after the verdict. A future runs its newest
 * callbacks first, so on the original the host's would hold the slot while they work. What is done
 * to the twin, such as cancelling it, is done to the original.
 */
final class Twin {
  private Twin() {}

  /** A subclass has behaviour of its own, which a twin would lose. */
  static boolean suits(CompletableFuture<?> future) {
    return future.getClass() == CompletableFuture.class && !future.isDone();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Neither callback can fail.
  static <T> CompletableFuture<T> of(CompletableFuture<T> original, Observer observer) {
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
}
