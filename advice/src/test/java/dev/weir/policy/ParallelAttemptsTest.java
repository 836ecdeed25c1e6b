package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Crowd;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelAttemptsTest {
  @ParameterizedTest
  @CsvSource({"WRONG, 0, 10, 1", "WRONG, 60, 10, 1", "RIGHT, 0, 64, 0"})
  void sixtyFourAttemptsHeldAtALatch(Verdict verdict, int secondsHeld, int checks, int locks)
      throws Exception {
    Host host = new Host("");
    LockoutLimit auth = host.auth();
    CountDownLatch arrived = new CountDownLatch(64);
    Phaser latch = new Phaser(1);
    AtomicInteger checked = new AtomicInteger();
    Crowd crowd =
        new Crowd(
            64,
            thread -> {
              Attempt attempt = Host.identify(auth, A, false, true);
              long wait = auth.begin(attempt, true);
              arrived.countDown();
              if (Host.waitIfBusy(auth, attempt, wait) == 0) {
                checked.incrementAndGet();
                latch.awaitAdvance(0);
                Host.end(auth, attempt, verdict);
              }
            });
    assertThat(arrived.await(60, TimeUnit.SECONDS)).isTrue();

    host.clock.advance(TimeUnit.SECONDS.toNanos(secondsHeld));
    latch.arrive();
    crowd.join();

    assertThat(checked).hasValue(checks);
    assertThat(auth.waits()).hasSize(locks);
    assertThat(auth.status().refused()).isEqualTo(64 - checks);
  }

  @Test
  void aScopeFilledWithLockoutsFromSixteenThreadsStillAdmitsTheInnocent() throws Exception {
    Host host = new Host("limits: { auth: { maxEntries: 100 } }");
    LockoutLimit devices = host.auth("device-token");

    new Crowd(16, t -> IntStream.range(0, 10).forEach(i -> guess(devices, "10.0." + t + "." + i)))
        .join();

    assertThat(devices.status().entries()).as("the cap, and the checks under way").isLessThan(116);
    assertThat(devices.waits()).hasSizeGreaterThan(100);
    assertThat(Host.attempt(devices, Host.B, Verdict.RIGHT, null)).isZero();
    assertThat(Host.fail(host.auth(), "10.0.0.0", 20)).isEqualTo(10);
  }

  @Test
  void postponedCallsAreBoundedAndTheirRoomComesBack() {
    Host host = new Host("gateway: { auth: { rateLimit: { maxAttempts: 1 } } }");
    int[] lines = IntStream.range(0, 12).map(i -> postpone(host, i)).toArray();

    assertThat(lines).startsWith(2048, 1024, 512);
    assertThat(lines[11]).isOne();
    host.pass(2000);
    assertThat(postpone(host, 50)).isEqualTo(2048);
  }

  /** Returns how many calls of one caller could stand in line. */
  private static int postpone(Host host, int caller) {
    LockoutLimit auth = host.auth();
    for (int waiting = -1; ; waiting++) {
      Attempt attempt = Host.identify(auth, "10.0.0." + caller, true, true);
      if (Host.begin(auth, attempt) == Lockout.BUSY
          && auth.whenDecided(attempt, Runnable::run).isDone()) {
        return waiting;
      }
    }
  }

  private static void guess(LockoutLimit limit, String peer) {
    Attempt attempt = Host.identify(limit, peer, false, true);
    while (Host.enter(limit, attempt) == 0) {
      Host.end(limit, attempt, Verdict.WRONG);
      attempt = Host.identify(limit, peer, false, true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2001:db8::", "203.0.113."})
  void checksThatNeedNoRowStillCountTowardsTheirNetwork(String prefix) {
    LockoutLimit limit = new Host("").auth();

    long admitted =
        IntStream.range(1, 200)
            .filter(i -> Host.begin(limit, Host.identify(limit, prefix + i, false, true)) == 0)
            .count();

    assertThat(admitted).isEqualTo(prefix.contains(":") ? 100 : 199);
  }
}
