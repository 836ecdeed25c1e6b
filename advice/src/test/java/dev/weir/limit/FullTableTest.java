package dev.weir.limit;

import static dev.weir.limit.Door.A;
import static dev.weir.limit.Door.B;
import static dev.weir.limit.Door.LOCKOUT;
import static dev.weir.limit.Door.WINDOW;
import static dev.weir.limit.Door.stranger;
import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.Verdict.RIGHT;
import static dev.weir.limit.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
  void theCallersThatHaveBeenQuietLongestGoFirst() {
    Door door = new Door(10, 4);
    for (int caller : new int[] {0, 1, 2, 3, 1, 1, 0, 3, 4, 5}) {
      door.fail(stranger(caller), 1);
    }
    door.lockout.setRule(Door.rule(10, 100));

    assertThat(IntStream.range(0, 6).map(caller -> 10 - door.freeSlots(stranger(caller))))
        .containsExactly(2, 0, 0, 2, 1, 1);
  }

  @Test
  void aCallerWithAttemptsUnderWayIsNotEvicted() {
    Door door = new Door(3, 2);
    door.fail(A, 2);
    Claim underWay = door.begin(A, 1, false).get(0);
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
    assertThat(door.lockout.locks())
        .containsExactlyInAnyOrder(new Lock(stranger(0), LOCKOUT), new Lock(null, LOCKOUT));
  }

  @Test
  void overflowCountersAreSpreadWidelyAndEndOneByOne() {
    Door door = fullOfLockouts();
    door.fail(A, 1);
    door.pass(SECOND);
    IntStream.range(1, 200).forEach(i -> door.fail(stranger(i), 3));

    door.pass(WINDOW);

    assertThat(door.freeSlots(A)).isEqualTo(3);
    assertThat(IntStream.range(1, 200)).allMatch(i -> door.lockedFor(stranger(i)) > 0);
    assertThat(IntStream.range(200, 1200).filter(i -> door.lockedFor(stranger(i)) > 0))
        .hasSizeBetween(1, 30);
  }

  @Test
  void roomInTheTableDoesNotEndAnOverflowLockout() {
    Door door = fullOfLockouts();
    door.fail(A, 3);

    door.lockout.unlock(stranger(0));

    assertThat(door.attempt(A, RIGHT, 0)).isEqualTo(LOCKOUT);
    door.pass(LOCKOUT);
    assertThat(door.fail(A, 5)).isEqualTo(3);
    assertThat(door.lockout.locks()).containsExactly(new Lock(A, LOCKOUT));
  }

  @Test
  void aCallerTakesItsFailuresFromTheOverflowCounterToItsOwnEntry() {
    Door door = fullOfLockouts();
    door.fail(A, 2);

    door.lockout.unlock(stranger(0));

    assertThat(door.fail(A, 5)).isOne();
    assertThat(door.lockout.locks()).containsExactly(new Lock(A, LOCKOUT));
  }

  @Test
  void roomInTheTableGivesNoSecondSetOfSlots() {
    Door door = fullOfLockouts();
    List<Claim> underWay = door.begin(A, 3, false);

    door.lockout.unlock(stranger(0));

    assertThat(door.freeSlots(A)).isZero();
    underWay.forEach(claim -> door.lockout.end(claim, WRONG, 0));
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT);
  }

  @Test
  void aLargeTableIsPrunedAPartAtATime() {
    Door door = new Door(2, 50_000);
    door.fail(A, 2);
    IntStream.range(0, 20_000).forEach(i -> door.fail(stranger(i), 1));

    door.pass(WINDOW);
    assertThat(door.lockout.size()).isBetween(15_000, 19_000);
    IntStream.range(1, TallyTable.PRUNE_STEPS).forEach(i -> door.pass(0));

    assertThat(door.lockout.size()).isOne();
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT - WINDOW);
  }

  @Test
  void theIndexGrowsAndShrinksWithItsEntries() {
    TallyIndex index = new TallyIndex(Door.DIGEST, 256);
    Door door = new Door(1, 1);
    List<Slot> slots =
        IntStream.range(0, 192).mapToObj(i -> door.claim(stranger(i), false).own).toList();
    slots.forEach(slot -> index.add(new Tally(slot)));
    assertThat(index.bucketCount()).isEqualTo(256);

    slots.subList(32, 192).forEach(slot -> index.remove(index.get(slot)));
    index.shrinkIfSparse();
    assertThat(index.bucketCount()).isEqualTo(256);
    index.remove(index.get(slots.get(31)));
    index.shrinkIfSparse();

    assertThat(index.bucketCount()).isEqualTo(64);
    assertThat(slots.stream().filter(index::mayHold)).isEqualTo(slots.subList(0, 31));
  }

  private static Door fullOfLockouts() {
    Door door = new Door(3, 1);
    door.fail(stranger(0), 3);
    return door;
  }
}
