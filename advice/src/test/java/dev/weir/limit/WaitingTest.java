package dev.weir.limit;

import static dev.weir.limit.Door.A;
import static dev.weir.limit.Door.B;
import static dev.weir.limit.Door.LOCKOUT;
import static dev.weir.limit.Door.WINDOW;
import static dev.weir.limit.Door.sibling;
import static dev.weir.limit.Lockout.QUEUED;
import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.Verdict.NEUTRAL;
import static dev.weir.limit.Verdict.RIGHT;
import static dev.weir.limit.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTest {
  private final Door door = new Door(2, 100);
  private final Lockout lockout = door.lockout;
  private final Queue<Runnable> background = new ArrayDeque<>();

  private record Waiter(Claim claim, CompletableFuture<Long> decision) {}

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void slotsGoToWaitersInOrderOfArrival(boolean lingers) {
    Claim holder = door.begin(A, 2, lingers).get(0);
    List<Waiter> line = new ArrayList<>(List.of(queue(A), queue(A), queue(A)));

    while (!line.isEmpty()) {
      assertThat(line).allMatch(waiter -> answer(waiter) == QUEUED);
      lockout.end(holder, RIGHT, 0);
      assertThat(answer(line.get(0))).isZero();
      holder = line.remove(0).claim();
    }
  }

  @Test
  void theWaiterAfter256IsRefusedForASecondAndNotCounted() {
    List<Claim> holders = door.begin(A, 2, false);
    List<Waiter> line = new ArrayList<>();
    while (line.size() < 256) {
      line.add(queue(A));
    }

    assertThat(door.attempt(A, WRONG, 0)).isEqualTo(SECOND);
    assertThat(door.freeSlots(B)).isEqualTo(2);

    holders.forEach(claim -> lockout.end(claim, NEUTRAL, 0));
    for (Waiter waiter : line) {
      assertThat(answer(waiter)).isZero();
      lockout.end(waiter.claim(), NEUTRAL, 0);
    }
    assertThat(lockout.size()).isZero();
  }

  @Test
  void eachWaiterGivesUpAfterTenSecondsWithoutAVerdict() {
    door.begin(A, 2, false);
    Waiter first = queue(A);
    door.pass(4 * SECOND);
    Waiter second = queue(A);

    door.pass(6 * SECOND - 1);
    assertThat(answer(first)).isEqualTo(QUEUED);
    door.pass(1);
    assertThat(answer(first)).isEqualTo(SECOND);
    assertThat(answer(second)).isEqualTo(QUEUED);
    door.pass(4 * SECOND);
    assertThat(answer(second)).isEqualTo(SECOND);
    assertThat(door.lockedFor(A)).isZero();
  }

  @Test
  void aVerdictRenewsTheLinesPatience() {
    Claim holder = door.begin(A, 2, false).get(0);
    Waiter waiter = queue(A);
    door.pass(9 * SECOND);
    lockout.end(holder, WRONG, 0);

    door.pass(10 * SECOND - 1);
    assertThat(answer(waiter)).isEqualTo(QUEUED);
    door.pass(1);
    assertThat(answer(waiter)).isEqualTo(SECOND);
  }

  @Test
  void anInterruptRefusesOnlyItsOwnAttemptAndStaysSet() {
    Claim holder = door.begin(A, 2, false).get(0);
    Claim interrupted = door.begin(A, 1, false).get(0);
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
    Claim slow = door.begin(A, 1, false).get(0);
    for (int i = 0; i < 50; i++) {
      assertThat(door.attempt(A, RIGHT, 0)).isZero();
    }
    Claim alsoSlow = door.begin(A, 1, false).get(0);
    Waiter third = queue(A);

    lockout.end(slow, WRONG, 0);
    assertThat(answer(third)).isEqualTo(QUEUED);
    lockout.end(alsoSlow, WRONG, 0);
    assertThat(answer(third)).isEqualTo(LOCKOUT);
  }

  @Test
  void aFailureThatLeavesTheWindowFreesItsSlotForTheLineFirst() {
    door.fail(A, 1);
    door.pass(WINDOW - 1);
    door.begin(A, 1, false);
    Waiter waiter = queue(A);

    door.clock.advance(1);
    Waiter newcomer = queue(A);

    assertThat(answer(waiter)).isZero();
    assertThat(answer(newcomer)).isEqualTo(QUEUED);
  }

  @Test
  void unlockingFreesTheSlotsThatFailuresTook() {
    door.fail(A, 1);
    door.begin(A, 1, false);
    Waiter waiter = queue(A);

    assertThat(lockout.unlock(A)).isFalse();

    assertThat(answer(waiter)).isZero();
    assertThat(door.freeSlots(A)).isZero();
  }

  @Test
  void anAbandonedAttemptKeepsItsSlotForOneWindowAndItsLateVerdictCounts() {
    List<Claim> abandoned = door.begin(sibling(1), 2, true);

    door.pass(WINDOW - 1);
    assertThat(door.freeSlots(sibling(1))).isZero();
    door.pass(1);
    assertThat(lockout.size()).isZero();
    assertThat(door.freeSlots(sibling(1))).isEqualTo(2);

    abandoned.forEach(claim -> lockout.end(claim, WRONG, 0));
    assertThat(door.lockedFor(sibling(1))).isEqualTo(LOCKOUT);
  }

  @Test
  void lateVerdictsDoNotExtendALockoutOrOutliveIt() {
    List<Claim> abandoned = door.begin(A, 2, true);
    door.pass(WINDOW);
    door.fail(A, 2);
    door.pass(LOCKOUT - 1);

    abandoned.forEach(claim -> lockout.end(claim, WRONG, 0));

    door.pass(1);
    assertThat(door.freeSlots(A)).isEqualTo(2);
  }

  @Test
  void anAttemptWaitsForItsCallersSlotAndThenForItsFamilys() {
    List<Claim> holders = fillFamily();
    Waiter otherMember = queue(sibling(99));
    Waiter sameMember = queue(sibling(0));

    lockout.end(holders.get(0), NEUTRAL, 0);
    assertThat(answer(otherMember)).isZero();
    assertThat(answer(sameMember)).isEqualTo(QUEUED);
    lockout.end(otherMember.claim(), NEUTRAL, 0);
    assertThat(answer(sameMember)).isZero();
  }

  @Test
  void aRefusalByTheFamilyGivesTheCallersSlotBack() {
    List<Claim> holders = fillFamily();
    Waiter waiter = queue(sibling(99));
    assertThat(door.freeSlots(sibling(99))).isZero();
    door.pass(10 * SECOND);
    assertThat(answer(waiter)).isEqualTo(SECOND);

    holders.forEach(claim -> lockout.end(claim, NEUTRAL, 0));

    assertThat(door.freeSlots(sibling(99))).isEqualTo(2);
  }

  @Test
  void clearingFreesFamiliesAndServesTheLines() {
    for (int i = 0; i < 20; i++) {
      door.fail(sibling(i), 1);
    }
    door.fail(A, 1);
    door.begin(A, 1, false);
    Waiter waiter = queue(A);

    lockout.clear();

    assertThat(answer(waiter)).isZero();
    assertThat(door.lockedFor(sibling(0))).isZero();
  }

  private List<Claim> fillFamily() {
    List<Claim> holders = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      holders.addAll(door.begin(sibling(i), 2, false));
    }
    return holders;
  }

  private Waiter queue(CallerId caller) {
    Claim claim = door.claim(caller, false);
    assertThat(lockout.begin(claim)).isEqualTo(QUEUED);
    return new Waiter(claim, lockout.whenDecided(claim, background::add));
  }

  private long answer(Waiter waiter) {
    while (!background.isEmpty()) {
      background.remove().run();
    }
    return waiter.decision().getNow(QUEUED);
  }
}
