package dev.weir.bench.contender;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;

/** Counts the calls that a contender lets run at once: each starts the next, and waits for it. */
final class Overlap {
  private Overlap() {}

  static int admitted(int most, IntFunction<Request> requests, ToLongFunction<Request> call) {
    AtomicInteger running = new AtomicInteger();
    new Runnable() {
      @Override
      public void run() {
        call.applyAsLong(requests.apply(running.get()).whileRunning(this::startNext));
      }

      // On another thread, or Weir would take it for a nested gate of the same call.
      private void startNext() {
        if (running.incrementAndGet() < most) {
          CompletableFuture.runAsync(this, task -> new Thread(task).start()).join();
        }
      }
    }.run();
    return running.get();
  }
}
