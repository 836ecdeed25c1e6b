package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Door.sibling;
import static dev.weir.limit.lockout.Lockout.BUSY;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Crowd;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingTest {
  private final Door door = new Door(2, 100);
  private final Lockout lockout = door.lockout;

  private record Waiter(Login login, CompletableFuture<Long> decision) {}

  @Test
  void permitsGoToWaitersInOrderOfArrival() {
    Login holder = door.begin(A, 2).get(0);
    List<Waiter> line = new ArrayList<>(List.of(queue(A), queue(A), queue(A)));

    while (!line.isEmpty()) {
      assertThat(line).allMatch(waiter -> answer(waiter) == BUSY);
      lockout.end(holder, RIGHT, 0);
      assertThat(answer(line.get(0))).isZero();
      holder = line.remove(0).login();
    }
  }

  @Test
  void theWaiterAfter2048IsRefusedForASecondAndNotCounted() {
    List<Login> holders = door.begin(A, 2);
    List<Waiter> line = new ArrayList<>();
    while (line.size() < 2048) {
      line.add(queue(A));
    }

    assertThat(answer(queue(A))).isEqualTo(SECOND);
    assertThat(door.freePermits(B)).isEqualTo(2);

    holders.forEach(login -> lockout.end(login, NEUTRAL, 0));
    for (Waiter waiter : line) {
      assertThat(answer(waiter)).isZero();
      lockout.end(waiter.login(), NEUTRAL, 0);
    }
    assertThat(lockout.size() + lockout.queued()).isZero();
  }

  @Test
  void eachWaiterGivesUpAfterTwoSecondsWithoutAVerdict() {
    door.begin(A, 2);
    Waiter first = queue(A);
    door.pass(SECOND);
    Waiter second = queue(A);
    door.pass(SECOND - 1);
    assertThat(answer(first)).isEqualTo(BUSY);
    door.pass(1);
    assertThat(answer(first)).isEqualTo(SECOND);
    assertThat(answer(second)).isEqualTo(BUSY);
    door.pass(SECOND);
    assertThat(answer(second)).isEqualTo(SECOND);
    assertThat(door.lockedFor(A)).isZero();
  }

  @Test
  void aLineThatMovesIsWaitedOutForTenSecondsAndNoLonger() {
    Login holder = door.begin(A, 2).get(0);
    List<Waiter> line = IntStream.range(0, 20).mapToObj(i -> queue(A)).toList();
    for (Waiter next : line.subList(0, 9)) {
      door.pass(SECOND);
      lockout.end(holder, RIGHT, 0);
      assertThat(answer(next)).isZero();
      holder = next.login();
    }

    door.pass(SECOND);

    assertThat(line.subList(9, 20)).allMatch(waiter -> answer(waiter) == SECOND);
  }

  @Test
  void only144ThreadsAreBlockedAndThoseForThreeSecondsAtMost() throws Exception {
    List<Login> holders = door.begin(A, 2);
    CountDownLatch refusedAtOnce = new CountDownLatch(56);
    AtomicInteger refused = new AtomicInteger();
    Crowd crowd =
        new Crowd(
            200,
            thread -> {
              Login login = door.login(A);
              lockout.begin(login);
              refused.addAndGet(lockout.await(login) == SECOND ? 1 : 0);
              refusedAtOnce.countDown();
            });
    assertThat(refusedAtOnce.await(60, TimeUnit.SECONDS)).isTrue();
    while (lockout.queued() < 144) {
      Thread.onSpinWait();
    }
    assertThat(refused).hasValue(56);

    door.pass(3 * SECOND / 2);
    lockout.end(holders.get(0), RIGHT, 0);
    door.pass(3 * SECOND / 2);

    crowd.join();
    assertThat(refused).hasValue(199);
  }

  @Test
  void aVerdictRenewsTheLinesPatience() {
    Login holder = door.begin(A, 2).get(0);
    Waiter waiter = queue(A);
    door.pass(SECOND);
    lockout.end(holder, WRONG, 0);

    door.pass(2 * SECOND - 1);
    assertThat(answer(waiter)).isEqualTo(BUSY);
    door.pass(1);
    assertThat(answer(waiter)).isEqualTo(SECOND);
  }

  @Test
  void anInterruptRefusesOnlyItsOwnAttemptAndStaysSet() {
    Login holder = door.begin(A, 2).get(0);
    Login interrupted = door.begin(A, 1).get(0);
    Waiter behind = queue(A);

    Thread.currentThread().interrupt();
    long wait = lockout.await(interrupted);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(wait).isEqualTo(SECOND);
    lockout.end(holder, NEUTRAL, 0);
    assertThat(answer(behind)).isZero();
  }

  @Test
  void quickRightAnswersLetNoExtraWrongOneBeChecked() {
    Login slow = door.begin(A, 1).get(0);
    for (int i = 0; i < 50; i++) {
      assertThat(door.attempt(A, RIGHT, 0)).isZero();
    }
    Login alsoSlow = door.begin(A, 1).get(0);
    Waiter third = queue(A);

    lockout.end(slow, WRONG, 0);
    assertThat(answer(third)).isEqualTo(BUSY);
    lockout.end(alsoSlow, WRONG, 0);
    assertThat(answer(third)).isEqualTo(LOCKOUT);
  }

  @Test
  void aFailureThatLeavesTheWindowFreesItsPermitForTheLineFirst() {
    door.fail(A, 1);
    door.pass(WINDOW - 1);
    door.begin(A, 1);
    Waiter waiter = queue(A);

    door.clock.advance(1);
    Waiter newcomer = queue(A);

    assertThat(answer(waiter)).isZero();
    assertThat(answer(newcomer)).isEqualTo(BUSY);
  }

  @Test
  void unlockingFreesTheSlotsThatFailuresTook() {
    door.fail(A, 1);
    door.begin(A, 1);
    Waiter waiter = queue(A);

    lockout.controls.unlock(A);

    assertThat(answer(waiter)).isZero();
    assertThat(door.freePermits(A)).isOne();
  }

  @Test
  void revokedPermitsAreFreeAndTheirLateVerdictsCount() {
    List<Login> stuck = door.begin(sibling(1), 2);
    Waiter waiter = queue(sibling(1));

    assertThat(lockout.controls.unlock(sibling(1))).isTrue();

    assertThat(answer(waiter)).isZero();
    lockout.end(stuck.get(0), NEUTRAL, 0);
    assertThat(door.freePermits(sibling(1))).isOne();
    lockout.end(stuck.get(1), WRONG, 0);
    assertThat(door.freePermits(sibling(1))).isZero();
  }

  @Test
  void lateVerdictsDoNotExtendALockoutOrOutliveIt() {
    List<Login> abandoned = door.begin(A, 2);
    lockout.controls.unlock(A);
    door.fail(A, 2);
    door.pass(LOCKOUT - 1);

    abandoned.forEach(login -> lockout.end(login, WRONG, 0));

    door.pass(1);
    assertThat(door.freePermits(A)).isEqualTo(2);
  }

  @Test
  void anAttemptWaitsForItsCallersPermitAndThenForItsFamilys() {
    List<Login> holders = fillFamily();
    Waiter otherMember = queue(sibling(99));
    Waiter sameMember = queue(sibling(0));

    lockout.end(holders.get(0), NEUTRAL, 0);
    assertThat(answer(otherMember)).isZero();
    assertThat(answer(sameMember)).isEqualTo(BUSY);
    lockout.end(otherMember.login(), NEUTRAL, 0);
    assertThat(answer(sameMember)).isZero();
  }

  @Test
  void aRefusalByTheFamilyGivesTheCallersPermitBack() {
    List<Login> holders = fillFamily();
    Waiter waiter = queue(sibling(99));
    assertThat(door.freePermits(sibling(99))).isZero();
    door.pass(10 * SECOND);
    assertThat(answer(waiter)).isEqualTo(SECOND);

    holders.forEach(login -> lockout.end(login, NEUTRAL, 0));

    assertThat(door.freePermits(sibling(99))).isEqualTo(2);
  }

  @Test
  void clearingFreesFamiliesAndServesTheLines() {
    for (int i = 0; i < 20; i++) {
      door.fail(sibling(i), 1);
    }
    door.fail(A, 1);
    door.begin(A, 1);
    Waiter waiter = queue(A);

    lockout.controls.clear();

    assertThat(answer(waiter)).isZero();
    assertThat(door.lockedFor(sibling(0))).isZero();
  }

  @Test
  void pinnedThreadsTakeTurnsWhileThoseWithThePermitsCannotRun() {
    door.begin(A, 2);
    Waiter unpinned = queue(A);
    List<Waiter> pinned = new ArrayList<>(List.of(queuePinned(A), queuePinned(A), queuePinned(A)));

    while (!pinned.isEmpty()) {
      Waiter first = pinned.remove(0);
      assertThat(answer(first)).isZero();
      assertThat(pinned).allMatch(waiter -> answer(waiter) == BUSY);
      lockout.end(first.login(), RIGHT, 0);
    }
    assertThat(answer(unpinned)).isEqualTo(BUSY);
  }

  @Test
  void failuresOfPinnedThreadsCountSoThatAtMostTwiceAsManyAreChecked() {
    door.begin(A, 2);
    List<Waiter> pinned = List.of(queuePinned(A), queuePinned(A), queuePinned(A));

    for (Waiter waiter : pinned.subList(0, 2)) {
      assertThat(answer(waiter)).isZero();
      lockout.end(waiter.login(), WRONG, 0);
    }

    assertThat(answer(pinned.get(2))).isEqualTo(LOCKOUT);
  }

  private Waiter queuePinned(CallerId caller) {
    Login login = door.login(caller);
    assertThat(lockout.begin(login)).isEqualTo(BUSY);
    return new Waiter(login, lockout.queue.enter(login, /* isPinned= */ true));
  }

  private List<Login> fillFamily() {
    List<Login> holders = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      holders.addAll(door.begin(sibling(i), 2));
    }
    return holders;
  }

  private Waiter queue(CallerId caller) {
    return queue(door.login(caller));
  }

  private Waiter queue(Login login) {
    assertThat(lockout.begin(login)).isEqualTo(BUSY);
    return new Waiter(login, lockout.queue(login));
  }

  private long answer(Waiter waiter) {
    return waiter.decision().getNow(BUSY);
  }
}
