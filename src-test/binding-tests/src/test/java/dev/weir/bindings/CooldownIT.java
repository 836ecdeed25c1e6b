package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertSpent;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Eventually;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class CooldownIT {
  private final Server server = new Server();

  record Run(String reason, boolean daemon, ClassLoader loader) {}

  static class Server {
    final List<Run> runs = new CopyOnWriteArrayList<>();

    int restart(Runnable during, String... reasons) {
      record(String.join("+", reasons));
      during.run();
      return 1;
    }

    void failing(Runnable during, String reason) {
      record(reason);
      Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> record("uncaught"));
      during.run();
      throw new IllegalStateException(reason);
    }

    String request(Runnable during) {
      record("request");
      during.run();
      return "done";
    }

    CompletableFuture<String> staged(CompletableFuture<String> cycle) {
      record("staged");
      return cycle;
    }

    void reload() {
      record("base");
    }

    final void record(String reason) {
      Thread thread = Thread.currentThread();
      runs.add(new Run(reason, thread.isDaemon(), thread.getContextClassLoader()));
    }
  }

  static class Subclass extends Server {
    @Override
    void reload() {
      record("subclass");
      super.reload();
    }
  }

  @Test
  void requestsDuringACycleMergeIntoOneWithTheLatestArguments() {
    Server latest = new Server();
    ClassLoader loader = new ClassLoader() {};
    server.restart(
        () -> {
          assertThat(server.restart(() -> {}, "dropped")).isZero();
          CompletableFuture.runAsync(
                  () -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    latest.restart(() -> {}, "latest", "wins");
                  },
                  task -> new Thread(task).start())
              .join();
        },
        "first");

    Eventually.until("the merged restart runs", () -> !latest.runs.isEmpty());
    assertThat(latest.runs).containsExactly(new Run("latest+wins", false, loader));
    assertThat(server.runs).extracting(Run::reason).containsExactly("first");
  }

  @Test
  void restartThatThrowsDoesNotBlockTheNext() {
    Runnable third = () -> server.failing(() -> {}, "third");
    Runnable second = () -> server.failing(third, "second");
    var first =
        CompletableFuture.runAsync(
            () -> server.failing(second, "first"), task -> new Thread(task).start());
    assertThatThrownBy(first::join).hasRootCauseMessage("first");

    Eventually.until("both deferred restarts have run", () -> server.runs.size() == 5);
    assertThat(server.runs)
        .extracting(Run::reason)
        .containsExactly("first", "second", "uncaught", "third", "uncaught");
  }

  @Test
  void deferredRestartIsNotChargedAgainByABudgetOnTheSameMethod() {
    server.request(
        () ->
            assertThat(
                    CompletableFuture.supplyAsync(
                            () -> server.request(() -> {}), task -> new Thread(task).start())
                        .join())
                .isEqualTo("accepted"));
    assertSpent(() -> server.request(() -> {}));

    Eventually.until("the deferred restart runs", () -> server.runs.size() == 2);
  }

  @Test
  void asynchronousCycleEndsWithItsFuture() {
    CompletableFuture<String> cycle = new CompletableFuture<>();
    server.staged(cycle);

    assertThat(server.staged(cycle)).isCompletedWithValue(null);
    cycle.complete("up");
    Eventually.until("the deferred restart runs", () -> server.runs.size() == 2);
  }

  @Test
  void superCallIsPartOfTheCycle() {
    Subclass subclass = new Subclass();
    repeat(2, subclass::reload);

    assertThat(subclass.runs).extracting(Run::reason).containsExactly("subclass", "base");
  }
}
