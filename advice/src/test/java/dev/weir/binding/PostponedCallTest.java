package dev.weir.binding;

import static dev.weir.binding.Rig.GATE;
import static dev.weir.binding.Rig.LOCKED;
import static dev.weir.binding.Rig.PEER;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import dev.weir.policy.LimitStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Asynchronous lockout gates. */
class PostponedCallTest {
  private final CompletableFuture<Boolean> slow = new CompletableFuture<>();
  private final Supplier<Object> body = mock();
  private Rig rig = new Rig("check " + GATE, "later " + GATE + ", resumeOn: '$2'");

  @Test
  void itRunsInItsTurnAndItsVerdictCounts() {
    takeAllPermits();
    when(body.get()).thenReturn(completedFuture(false));
    CompletableFuture<?> postponed = rig.start("y", body);
    verifyNoInteractions(body);

    slow.complete(true);
    rig.pass(0);

    assertThat(postponed.getNow(null)).isEqualTo(false);
    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void itIsRefusedIfALockoutStartsMeanwhile() {
    takeAllPermits();
    CompletableFuture<?> postponed = rig.start("y", body);

    slow.complete(false);
    rig.pass(0);

    assertThat(postponed.handle((value, thrown) -> thrown.getCause().getMessage()))
        .isCompletedWithValue(LOCKED);
    verifyNoInteractions(body);
  }

  @Test
  void onceCancelledItNeverRunsAndHoldsNothing() {
    takeAllPermits();
    rig.start("y", body).cancel(true);

    slow.complete(true);
    rig.pass(0);

    verifyNoInteractions(body);
    assertThat(rig.attemptsLeft()).isEqualTo(3);
  }

  @Test
  void cancellingItLaterReachesTheHostsFuture() {
    takeAllPermits();
    CompletableFuture<Boolean> own = new CompletableFuture<>();
    CompletableFuture<?> postponed = rig.start("y", () -> own);
    slow.complete(true);
    rig.pass(0);

    postponed.cancel(true);

    assertThat(own).isCancelled();
  }

  @Test
  void anExecutorThatRejectsItFailsItAndFreesItsPermit() {
    takeAllPermits();
    Executor loop = mock(Executor.class);
    doThrow(new RejectedExecutionException()).when(loop).execute(any());
    Object postponed = rig.call("later", PEER, "y", loop, body);

    slow.complete(true);
    rig.pass(0);

    assertThat((CompletableFuture<?>) postponed).isCompletedExceptionally();
    assertThat(rig.attemptsLeft()).isEqualTo(3);
  }

  @Test
  void withoutAStandInItIsRefusedAndMeteredSo() {
    rig = new Rig("later " + GATE, "inner " + GATE + ", await: 'result'");
    takeAllPermits();

    assertThat(rig.call("inner", "y", body)).isEqualTo(LOCKED);
    slow.complete(true);
    rig.pass(0);

    LimitStatus status = rig.lockout().status();
    assertThat(List.of(status.admitted(), status.refused())).containsExactly(3L, 1L);
    verify(rig.log).error(anyString(), anyString(), contains("\"defer\" failed"));
  }

  @Test
  void aFutureThatCannotBeFollowedIsAGuess() {
    rig = new Rig("check " + GATE, "plain " + GATE);

    rig.call("plain", "y", () -> new FutureTask<>(() -> true));

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void aWatchsCancelSignalGivesThePermitBackAndItsLateVerdictCounts() {
    rig = new Rig("check " + GATE + ", wait: false", "inner " + GATE + ", watch: 'report'");
    List<Callback> reports =
        IntStream.range(0, 3)
            .mapToObj(i -> (Callback) rig.call("inner", "y", () -> "lazy"))
            .toList();
    reports.forEach(report -> report.cancel.run());
    assertThat(rig.attemptsLeft()).isZero();

    rig.pass(1000);
    reports.get(0).accept(false);

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void handlersThatNameOneRequestAreOneAttemptOnAnyThread() {
    String keys = GATE + ", credential: '$2', attempt: 'this'";
    rig = new Rig("check " + GATE, "later " + keys, "inner " + keys + ", await: 'result'");
    for (boolean secondKnowsIt : List.of(true, true, true, false)) {
      CompletableFuture<Boolean> chain = new CompletableFuture<>();
      String user = secondKnowsIt ? "alice" : "mallory";
      rig.call("later", PEER, user, "p", () -> chain);
      rig.call("inner", PEER, user, "p", () -> completedFuture(false));
      rig.call("inner", PEER, user, "p", () -> completedFuture(secondKnowsIt));
      chain.complete(secondKnowsIt);
    }

    assertThat(rig.lockout().status().admitted()).isEqualTo(4);
    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  private void takeAllPermits() {
    IntStream.range(0, 3).forEach(i -> rig.start("x", () -> slow));
  }
}
