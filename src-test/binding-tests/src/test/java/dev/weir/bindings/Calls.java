package dev.weir.bindings;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Eventually;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What the tests of this module have in common. */
final class Calls {
  static final String LOCKED =
      "unauthorized: too many failed authentication attempts (retry later)";

  private static final AtomicInteger ADDRESSES = new AtomicInteger();

  private Calls() {}

  /** An address that no other test has used. It is only ever text. */
  static String newAddress() {
    int number = ADDRESSES.incrementAndGet();
    return "198.18." + (number >> 8) + "." + (number & 255);
  }

  static void repeat(int times, Runnable call) {
    for (int i = 0; i < times; i++) {
      call.run();
    }
  }

  static void assertLocked(Runnable call) {
    assertThatThrownBy(call::run).hasMessage(LOCKED);
  }

  static void assertSpent(Runnable call) {
    assertThatThrownBy(call::run).hasMessageStartingWith("rate limit exceeded for ");
  }

  /** Starts each call on a thread of its own, and returns once all of them are blocked or done. */
  static List<CompletableFuture<Object>> startAll(int count, Supplier<Object> call) {
    List<CompletableFuture<Object>> outcomes = new ArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      outcomes.add(
          CompletableFuture.supplyAsync(call, task -> threads.add(new Thread(task)))
              .exceptionally(failure -> failure.getCause().getMessage()));
    }
    threads.forEach(Thread::start);
    Eventually.until(
        "every call is blocked or done",
        () ->
            threads.stream()
                .allMatch(
                    thread -> thread.getState() == Thread.State.WAITING || !thread.isAlive()));
    return outcomes;
  }

  static List<Object> joinAll(List<? extends CompletableFuture<?>> outcomes) {
    return outcomes.stream()
        .<Object>map(outcome -> outcome.orTimeout(20, TimeUnit.SECONDS).join())
        .toList();
  }
}
