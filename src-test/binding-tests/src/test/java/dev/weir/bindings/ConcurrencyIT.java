package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertSpent;
import static dev.weir.bindings.Calls.joinAll;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static dev.weir.bindings.Calls.startAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Eventually;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every method has the same limit: two at once for a user. */
class ConcurrencyIT {
  private final Host host = new Host();
  private final String user = "user-" + newAddress();

  /** A result of the host's own type, which tells of its end through callbacks. */
  static class Job {
    Runnable onEnd;
    Runnable onCancel;

    Job listen(Runnable end, Runnable cancel) {
      onEnd = end;
      onCancel = cancel;
      return this;
    }
  }

  static class Host {
    String export(String user, Supplier<String> work) {
      return work.get();
    }

    CompletableFuture<String> later(String user, CompletableFuture<String> work) {
      return work;
    }

    <T> T generic(String user, T result) {
      return result;
    }

    Job start(String user) {
      return new Job();
    }
  }

  @Test
  void ofManyParallelCallsTwoRunAndTheRestAreRefusedAtOnce() {
    CompletableFuture<String> work = new CompletableFuture<>();
    List<CompletableFuture<Object>> calls = startAll(200, () -> host.export(user, work::join));
    Eventually.until(
        "all but two are refused",
        () -> calls.stream().filter(CompletableFuture::isDone).count() == 198);
    assertThat(host.export("other-" + user, () -> "ran")).isEqualTo("ran");

    work.complete("ran");

    assertThat(Collections.frequency(joinAll(calls), "ran")).isEqualTo(2);
    assertThat(freePlaces()).isEqualTo(2);
  }

  @Test
  void aCallThatThrowsFreesItsPlace() {
    Supplier<String> failing =
        () -> {
          throw new IllegalStateException("disk full");
        };
    repeat(5, () -> assertThatThrownBy(() -> host.export(user, failing)).hasMessage("disk full"));

    assertThat(freePlaces()).isEqualTo(2);
  }

  static List<Consumer<CompletableFuture<String>>> endings() {
    return List.of(
        stage -> stage.complete("done"),
        stage -> stage.completeExceptionally(new IllegalStateException()),
        stage -> stage.cancel(true));
  }

  @ParameterizedTest
  @MethodSource("endings")
  void aStageHoldsItsPlaceUntilItEndsInAnyWay(Consumer<CompletableFuture<String>> ending) {
    CompletableFuture<String> work = new CompletableFuture<>();
    host.later(user, work);
    CompletableFuture<String> returned = host.generic(user, new CompletableFuture<>());
    assertSpent(() -> host.export(user, () -> "ran"));

    ending.accept(work);
    assertThat(freePlaces()).isOne();
    ending.accept(returned);
    assertThat(freePlaces()).isEqualTo(2);
  }

  @Test
  void aWatchedResultThatIsCancelledAndThenEndsFreesOnePlace() {
    Job first = host.start(user);
    Job second = host.start(user);

    first.onCancel.run();
    first.onEnd.run();

    assertThat(freePlaces()).isOne();
    second.onEnd.run();
    assertThat(freePlaces()).isEqualTo(2);
  }

  @Test
  void nestedCallsShareOnePlaceUntilTheLastHasEnded() {
    CompletableFuture<String> work = new CompletableFuture<>();
    host.export(user, () -> host.export(user, () -> host.later(user, work).getNow("started")));
    assertThat(freePlaces()).isOne();

    work.complete("done");

    assertThat(freePlaces()).isEqualTo(2);
  }

  private int freePlaces() {
    List<CompletableFuture<String>> running = new ArrayList<>();
    repeat(4, () -> running.add(host.later(user, new CompletableFuture<>())));
    running.removeIf(CompletableFuture::isCompletedExceptionally);
    running.forEach(call -> call.complete("done"));
    return running.size();
  }
}
