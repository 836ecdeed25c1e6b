package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AsyncIT {
  private final Host host = new Host();
  private final String client = newAddress();

  /** Stands for a reactive type: nothing happens until it is subscribed to. */
  record Lazy(Consumer<Consumer<Object>> source) {
    static Lazy of(Object value) {
      return new Lazy(subscriber -> subscriber.accept(value));
    }

    static Lazy from(CompletionStage<Lazy> later) {
      return new Lazy(subscriber -> later.thenAccept(lazy -> lazy.source.accept(subscriber)));
    }

    Lazy peek(Consumer<Object> observer) {
      return new Lazy(subscriber -> source.accept(observer.andThen(subscriber)));
    }

    CompletableFuture<Object> subscribe() {
      CompletableFuture<Object> value = new CompletableFuture<>();
      source.accept(value::complete);
      return value;
    }
  }

  static class Host {
    final AtomicInteger checks = new AtomicInteger();
    final AtomicInteger onLoop = new AtomicInteger();
    final Executor loop =
        task -> {
          onLoop.incrementAndGet();
          task.run();
        };

    CompletableFuture<Boolean> check(String peer, CompletableFuture<Boolean> verdict) {
      checks.incrementAndGet();
      return verdict;
    }

    CompletionStage<Boolean> brief(String peer, CompletableFuture<Boolean> verdict) {
      checks.incrementAndGet();
      return verdict;
    }

    Lazy lazy(String peer, CompletableFuture<Boolean> verdict) {
      checks.incrementAndGet();
      return new Lazy(verdict::thenAccept);
    }

    void start(String peer, Object exchange) {}

    void finish(Object exchange, boolean right) {}

    void outage(Object exchange) {}

    CompletableFuture<Boolean> reported(String peer, CompletableFuture<Boolean> verdict) {
      return verdict;
    }
  }

  @Test
  void parallelGuessesFromOneThreadRunTheBodyThreeTimes() {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    var outcomes =
        many(
            50,
            () ->
                host.check(client, verdict)
                    .<Object>handle(
                        (value, failure) ->
                            failure == null ? value : failure.getCause().getMessage()));
    verdict.complete(false);

    assertThat(Calls.joinAll(outcomes)).filteredOn(Calls.LOCKED::equals).hasSize(47);
    assertThat(host.checks).hasValue(3);
  }

  @Test
  void parallelRightLoginsFromOneThreadAllPass() {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    var outcomes = many(200, () -> host.check(client, verdict));
    assertThat(host.checks).hasValue(3);
    verdict.complete(true);

    assertThat(Calls.joinAll(outcomes)).containsOnly(true);
    assertThat(host.checks).hasValue(200);
  }

  @Test
  void cancellingTheResultCancelsTheHostsOwnFuture() {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    host.check(client, verdict).cancel(true);

    assertThat(verdict).isCancelled();
  }

  @Test
  void slotIsFreeBeforeTheHostsCallbacksRun() {
    repeat(2, () -> host.check(client, new CompletableFuture<>()));
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    CompletableFuture<Boolean> nextLoginRanAtOnce =
        host.check(client, verdict)
            .thenApply(
                right -> host.check(client, CompletableFuture.completedFuture(true)).isDone());
    verdict.complete(true);

    assertThat(nextLoginRanAtOnce).isCompletedWithValue(true);
  }

  @Test
  void failureIsJudgedWithoutItsWrapperAndTheFutureCarriesTheRefusal() {
    repeat(
        3,
        () ->
            host.check(
                client,
                CompletableFuture.<Boolean>failedFuture(new SecurityException())
                    .thenApply(value -> value)));

    assertThatThrownBy(host.check(client, new CompletableFuture<>())::join)
        .hasRootCauseMessage(Calls.LOCKED);
    assertThat(host.checks).hasValue(3);
  }

  @Test
  void cancellingBuysNoFreeGuess() {
    repeat(10, () -> host.check(client, new CompletableFuture<>()).cancel(true));

    assertThat(host.checks).hasValue(3);
  }

  @Test
  void abandonedSlotsComeBackAfterTheWindowAndLateVerdictsCount() {
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    repeat(2, () -> host.brief(client, late));

    CompletionStage<Boolean> waiting = host.brief(client, CompletableFuture.completedFuture(true));
    assertThat(waiting).succeedsWithin(Duration.ofSeconds(9)).isEqualTo(true);
    late.complete(false);

    assertThatThrownBy(host.brief(client, late).toCompletableFuture()::join)
        .hasRootCauseMessage(Calls.LOCKED);
  }

  @Test
  void lazyResultIsWatchedAndPostponedOnTheHostsExecutor() {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    var outcomes = many(20, () -> host.lazy(client, verdict).subscribe());
    verdict.complete(false);

    assertThat(Calls.joinAll(outcomes)).filteredOn("refused"::equals).hasSize(17);
    assertThat(host.checks).hasValue(3);
    assertThat(host.onLoop).hasValue(17);
  }

  @Test
  void reportOnAnotherThreadFindsItsAttemptByIdentity() {
    repeat(
        3,
        () -> {
          Object exchange = new Object();
          host.start(client, exchange);
          CompletableFuture.runAsync(
                  () -> host.finish(exchange, false), task -> new Thread(task).start())
              .join();
        });

    assertLocked(() -> host.start(client, new Object()));
  }

  @Test
  void neutralReportFreesTheSlotAndCountsNothing() {
    repeat(
        10,
        () -> {
          Object exchange = new Object();
          host.start(client, exchange);
          host.outage(exchange);
        });
    repeat(
        3,
        () -> {
          Object exchange = new Object();
          host.start(client, exchange);
          host.finish(exchange, false);
        });

    assertLocked(() -> host.start(client, new Object()));
  }

  @Test
  void reportAroundAPostponedCallCountsOnce() {
    CompletableFuture<Boolean> slow = new CompletableFuture<>();
    CompletableFuture<Boolean> wrong = CompletableFuture.completedFuture(false);
    repeat(3, () -> host.reported(client, slow));
    var postponed = many(2, () -> host.reported(client, wrong));
    slow.complete(true);
    assertThat(Calls.joinAll(postponed)).containsOnly(false);

    assertThat(host.reported(client, wrong).join()).isFalse();
    assertThatThrownBy(host.reported(client, wrong)::join).hasRootCauseMessage(Calls.LOCKED);
  }

  private static <T> List<T> many(int count, Supplier<T> call) {
    List<T> results = new ArrayList<>();
    repeat(count, () -> results.add(call.get()));
    return results;
  }
}
