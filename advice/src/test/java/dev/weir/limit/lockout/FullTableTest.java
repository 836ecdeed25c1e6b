package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Door.stranger;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FullTableTest {
  @Test
  void aFloodEvictsNoLockout() {
    Door door = new Door(10, 100);
    door.fail(A, 10);

    for (int i = 0; i < 1000; i++) {
      assertThat(door.fail(stranger(i), 1)).isOne();
      assertThat(door.lockout.size()).isEqualTo(Math.min(100, i + 2));
    }

    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT);
  }

  @Test
  void aFloodDropsNoCountBetweenTwoGuessesOfABurst() {
    Door door = new Door(10, 1000);
    IntStream.range(0, 1000).forEach(i -> door.fail(stranger(i), 1));

    int flooded = 1000;
    for (int guesser = 1; guesser <= 100; guesser++) {
      for (int guess = 0; guess < 10; guess++) {
        door.fail(stranger(-1 - guesser), 1);
        for (int end = flooded + 20; flooded < end; flooded++) {
          door.fail(stranger(flooded), 1);
        }
      }
    }

    assertThat(door.lockout.controls.waits()).hasSize(100);
  }

  @Test
  void checksThatBeganBeforeTheTableWasFullStillGetLockoutsOfTheirOwn() {
    Door door = new Door(1, 1);
    Login underWay = door.begin(A, 1).get(0);
    door.fail(B, 1);

    door.lockout.end(underWay, WRONG, 0);
    door.fail(stranger(0), 1);

    assertThat(door.lockout.size()).isEqualTo(2);
    assertThat(door.lockout.controls.waits())
        .containsExactlyInAnyOrder(
            door.lock(A, LOCKOUT), door.lock(B, LOCKOUT), door.lock(null, LOCKOUT));
  }

  @Test
  void rightLoginsPushNoCountOut() {
    Door door = new Door(10, 4);
    IntStream.range(0, 4).forEach(i -> door.fail(stranger(i), 1));

    IntStream.range(4, 1000).forEach(i -> door.attempt(stranger(i), RIGHT, 0));

    assertThat(IntStream.range(0, 4).map(i -> door.freePermits(stranger(i)))).containsOnly(9);
  }

  @Test
  void aCallerWithAttemptsUnderWayIsNotEvicted() {
    Door door = new Door(3, 2);
    door.fail(A, 2);
    Login underWay = door.begin(A, 1).get(0);
    IntStream.range(0, 20).forEach(i -> door.fail(stranger(i), 1));

    door.lockout.end(underWay, WRONG, 0);

    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT);
  }

  @Test
  void pastTheLastLockoutNewcomersShareCountersThatNoSuccessResets() {
    Door door = fullOfLockouts();

    assertThat(door.fail(A, 2)).isEqualTo(2);
    assertThat(door.attempt(A, RIGHT, 0)).isZero();
    assertThat(door.fail(A, 5)).isOne();

    assertThat(door.attempt(B, RIGHT, 0)).isZero();
    assertThat(door.lockout.size()).isOne();
    assertThat(door.lockout.controls.waits())
        .containsExactlyInAnyOrder(door.lock(stranger(0), LOCKOUT), door.lock(null, LOCKOUT));
  }

  @Test
  void overflowCountersAreSpreadWidelyAndEndOneByOne() {
    Door door = fullOfLockouts();
    door.fail(A, 1);
    door.pass(SECOND);
    IntStream.range(1, 200).forEach(i -> door.fail(stranger(i), 3));

    door.pass(WINDOW);

    assertThat(door.freePermits(A)).isEqualTo(3);
    assertThat(IntStream.range(1, 200)).allMatch(i -> door.lockedFor(stranger(i)) > 0);
    assertThat(IntStream.range(200, 1200).filter(i -> door.lockedFor(stranger(i)) > 0))
        .hasSizeBetween(1, 30);
  }

  @Test
  void roomInTheTableDoesNotEndAnOverflowLockout() {
    Door door = fullOfLockouts();
    door.fail(A, 3);

    door.lockout.controls.unlock(stranger(0));

    assertThat(door.attempt(A, RIGHT, 0)).isEqualTo(LOCKOUT);
    door.pass(LOCKOUT);
    assertThat(door.fail(A, 5)).isEqualTo(3);
    assertThat(door.lockout.controls.waits()).containsExactly(door.lock(A, LOCKOUT));
  }

  @Test
  void aPermitOfAnOverflowCounterGoesAtOnceToAnotherCallerWhoSharesIt() {
    Door door = fullOfLockouts();
    List<Login> underWay = door.begin(A, 3);
    Login neighbour =
        IntStream.range(1, 100_000)
            .mapToObj(Door::stranger)
            .filter(caller -> door.lockedFor(caller) == 0 && door.freePermits(caller) == 0)
            .map(door::login)
            .findFirst()
            .orElseThrow();
    CompletableFuture<Long> decision = door.lockout.queue(neighbour);
    assertThat(decision).isNotDone();

    door.lockout.end(underWay.get(0), RIGHT, 0);

    assertThat(decision).isCompletedWithValue(0L);
  }

  @Test
  void roomInTheTableGivesNoSecondSetOfPermits() {
    Door door = fullOfLockouts();
    List<Login> underWay = door.begin(A, 3);

    door.lockout.controls.unlock(stranger(0));

    assertThat(door.freePermits(A)).isZero();
    underWay.forEach(login -> door.lockout.end(login, WRONG, 0));
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT);
  }

  @Test
  void aLargeTableIsPrunedAPartAtATime() {
    Door door = new Door(2, 50_000);
    door.fail(A, 2);
    IntStream.range(0, 20_000).forEach(i -> door.fail(stranger(i), 1));

    door.pass(WINDOW);
    assertThat(door.lockout.size()).isBetween(10_000, 19_000);
    IntStream.range(1, RowTable.PRUNE_STEPS).forEach(i -> door.pass(0));

    assertThat(door.lockout.size()).isOne();
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT - WINDOW);
  }

  @Test
  void callersNearTheirLimitOutlastAFlood() {
    Door door = new Door(10, 100);
    door.fail(A, 8);

    IntStream.range(0, 5000).forEach(i -> door.fail(stranger(i), 2));

    assertThat(door.fail(A, 10)).isEqualTo(2);
  }

  @Test
  void aTableFullOfThemStillCountsTwoNewcomersThatTakeTurns() {
    Door door = new Door(10, 100);
    IntStream.range(0, 100).forEach(i -> door.fail(stranger(i), 9));

    int checked = IntStream.range(0, 50).map(i -> door.fail(A, 1) + door.fail(B, 1)).sum();

    assertThat(checked).isEqualTo(20);
  }

  private static Door fullOfLockouts() {
    Door door = new Door(3, 1);
    door.fail(stranger(0), 3);
    return door;
  }
}
