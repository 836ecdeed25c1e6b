package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Accounts.network;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Counter;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A login that waits for a permit leaves as soon as it is decided, and keeps nothing. */
class LeavingTheQueueTest {
  private final Accounts here = new Accounts();

  @Test
  void aReportedFailureThatStartsAWaitRefusesTheLineAtOnce() {
    here.door.fail(A, 9);
    here.door.begin(A, 1);
    CompletableFuture<Long> decision = here.lockout.queue(here.door.login(A));
    assertThat(decision).isNotDone();

    here.lockout.report(here.door.login(A), WRONG, 0);

    assertThat(decision).isCompletedWithValue(LOCKOUT);
  }

  @Test
  void strikesOnAnotherReplicaThatStartAWaitRefuseTheLineAtOnce() {
    range(0, 6).forEach(i -> here.lockout.begin(here.login(A, "user" + i)));
    CompletableFuture<Long> decision = here.lockout.queue(here.login(A, "alice"));
    assertThat(decision).isNotDone();
    Accounts there = here.replica();
    range(0, 6).forEach(i -> there.guess(A, "user" + i, 1));

    there.state().stream()
        .filter(it -> it.counter() == Counter.CALLER)
        .forEach(here.lockout::receive);

    assertThat(decision).isCompletedWithValue(LOCKOUT);
  }

  @Test
  void anInterruptedLoginIsGoneAtOnce() {
    here.door.begin(A, 10);

    Thread.currentThread().interrupt();
    long wait = here.lockout.await(here.door.login(A));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(wait).isEqualTo(Lockout.BUSY_WAIT_NANOS);
    assertThat(here.lockout.queued()).isZero();
  }

  @Test
  void aThreadThatHasHadItsTurnIsNoLongerCountedAsBlocked() {
    assertThat(range(0, Lockout.MOST_BLOCKED_THREADS + 1))
        .allMatch(i -> here.lockout.await(here.door.login(network(i))) == 0);
  }
}
