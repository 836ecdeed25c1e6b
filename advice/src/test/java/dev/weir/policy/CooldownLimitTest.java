package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CooldownLimitTest {
  private final Host host = new Host("");
  private final CooldownLimit restart = (CooldownLimit) host.limit("restart");

  /**
   * A request that notes its thread. It ends its cycle whether or not it throws, as a gate does.
   */
  private class Request implements Runnable {
    final CompletableFuture<Thread> thread = new CompletableFuture<>();

    @Override
    public void run() {
      try {
        body();
      } finally {
        restart.cooldown.end(restart.cooldown.cycle());
        thread.complete(Thread.currentThread());
      }
    }

    void body() {}

    Thread ranOn() throws Exception {
      return thread.get(20, TimeUnit.SECONDS);
    }
  }

  @Test
  void requestsMergeIntoTheLatestWhichRunsOnANewNonDaemonThread() throws Exception {
    Request earlier = new Request();
    Request latest = new Request();
    assertThat(restart.begin(earlier)).isZero();
    assertThat(restart.begin(earlier)).isEqualTo(30 * SECOND);
    host.pass(100_000);
    restart.cooldown.end(restart.cooldown.cycle());
    host.pass(10_000);
    assertThat(restart.begin(latest)).isEqualTo(20 * SECOND);
    host.pass(19_999);
    assertThat(restart.status().entries()).isOne();

    CompletableFuture.runAsync(() -> host.pass(1)).join();

    assertThat(latest.ranOn().isDaemon()).isFalse();
    assertThat(latest.ranOn().getName()).isEqualTo("weir-restart");
    assertThat(earlier.thread).isNotDone();
    assertThat(restart.status().entries()).isZero();
    assertThat(host.log).containsOnly("COOLDOWN limit=restart: deferred 1 call");
  }

  @Test
  void aRestartThatThrowsDoesNotBlockTheNext() throws Exception {
    Request failing =
        new Request() {
          @Override
          void body() {
            Thread.currentThread().setUncaughtExceptionHandler((thread, expected) -> {});
            throw new IllegalStateException("the port is taken");
          }
        };
    defer(failing);
    host.pass(30_000);
    failing.ranOn();

    Request next = new Request();
    assertThat(restart.begin(next)).isEqualTo(30 * SECOND);
    host.pass(30_000);
    assertThat(next.ranOn()).isNotSameAs(failing.ranOn());
  }

  @ParameterizedTest
  @ValueSource(strings = {"shadow", "off"})
  void aDeferredRequestRunsAtOnceWhenTheLimitStopsEnforcing(String mode) throws Exception {
    Request request = new Request();
    defer(request);

    host.reload("mode: '" + mode + "'");
    host.pass(0);

    assertThat(request.ranOn()).isNotSameAs(Thread.currentThread());
  }

  @Test
  void shadowModeDefersNothing() {
    host.reload("mode: 'shadow'");
    assertThat(restart.begin(new Request())).isZero();
    restart.cooldown.end(restart.cooldown.cycle());
    host.pass(1);

    assertThat(restart.begin(new Request())).isEqualTo(CooldownLimit.UNTRACKED);

    assertThat(restart.status().entries()).isZero();
    host.pass(1);
    assertThat(host.log).containsExactly("COOLDOWN limit=restart: would defer 1 call");
    restart.clear();
    assertThat(restart.begin(new Request())).isZero();
  }

  @Test
  void aStageThatNeverCompletesDoesNotHoldUpTheNextCycleForGood() throws Exception {
    restart.begin(new Request());
    restart.cooldown.detach(restart.cooldown.cycle());
    Request next = new Request();
    restart.begin(next);
    host.pass(599_999);
    host.pass(1);
    assertThat(restart.status().entries()).isOne();

    host.pass(30_000);

    next.ranOn();
    assertThat(host.log).anyMatch(line -> line.contains("has not completed in 600 s"));
  }

  @Test
  void aCycleThatIsStillOnItsThreadMayTakeAnyTime() {
    restart.begin(new Request());
    restart.begin(new Request());

    host.pass(86_400_000);
    host.pass(86_400_000);

    assertThat(restart.status().entries()).isOne();
  }

  @Test
  void unlockingAllEndsACycleWhoseLateEndLeavesTheNextAlone() {
    restart.begin(new Request());
    long stuck = restart.cooldown.cycle();

    restart.clear();
    assertThat(restart.begin(new Request())).isZero();
    restart.cooldown.end(stuck);
    host.pass(30_000);

    assertThat(restart.begin(new Request())).isPositive();
  }

  @Test
  void aRequestWhoseThreadCannotStartIsTriedAgain() throws Exception {
    Request request = new Request();
    defer(request);
    host.clock.advance(30 * SECOND);
    for (int sweep = 0; sweep < 3; sweep++) {
      restart.sweep(
          task -> {
            throw new OutOfMemoryError("unable to create native thread");
          });
    }
    assertThat(host.log).singleElement().asString().contains("unable to create native thread");

    host.pass(0);

    request.ranOn();
  }

  private void defer(Request request) {
    restart.begin(request);
    restart.cooldown.end(restart.cooldown.cycle());
    assertThat(restart.begin(request)).isPositive();
  }
}
