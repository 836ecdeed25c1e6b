package dev.weir.limit;

import static dev.weir.limit.Door.A;
import static dev.weir.limit.Door.B;
import static dev.weir.limit.Door.LOCKOUT;
import static dev.weir.limit.Door.stranger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bounds other than the number of entries. */
class CapacityTest {
  @ParameterizedTest
  @CsvSource({"1000, 256", "2000, 500"})
  void tooManyAttemptsThatNeverEndLoseTheirSlotsOldestFirst(int maxEntries, int capacity) {
    Door door = new Door(1, maxEntries);
    door.begin(A, 1, true);
    IntStream.range(1, capacity).forEach(i -> door.begin(stranger(i), 1, true));
    assertThat(door.freeSlots(A)).isZero();

    door.begin(B, 1, true);

    assertThat(door.freeSlots(A)).isOne();
    assertThat(door.freeSlots(stranger(1))).isZero();
  }

  @Test
  void anAttemptThatNeverEndsGivesWayBeforeANewcomerOverflows() {
    Door door = new Door(2, 1);
    door.begin(A, 1, true);

    door.fail(B, 2);

    assertThat(door.lockout.locks()).containsExactly(new Lock(B, LOCKOUT));
  }

  @Test
  void asynchronousAttemptsKeepTheirSlotsOnAnOverflowCounter() {
    Door door = new Door(2, 1);
    door.fail(B, 2);

    door.begin(A, 2, true);

    assertThat(door.freeSlots(A)).isZero();
  }

  /**
   * Nine failures take room for sixteen, and a table holds four for each entry or 2048 an attempt.
   */
  @ParameterizedTest
  @CsvSource({"2000, 1280", "6000, 1500"})
  void callersWithManyFailuresEachFillTheTableSooner(int maxEntries, int callers) {
    Door door = new Door(10, maxEntries);

    IntStream.range(0, 1600).forEach(i -> door.fail(stranger(i), 9));

    assertThat(door.lockout.size()).isEqualTo(callers);
    assertThat(door.freeSlots(stranger(1600 - callers))).isOne();
    assertThat(door.fail(stranger(0), 20)).isEqualTo(10);
  }

  @Test
  void aHighMaxAttemptsLeavesFewerOverflowCounters() {
    Door door = new Door(1, 1);
    door.fail(A, 1);
    door.lockout.setRule(Door.rule(100_000, 1));
    door.attempt(B, Verdict.WRONG, 0);
    door.lockout.setRule(Door.rule(1, 1));

    assertThat(IntStream.range(0, 100).map(i -> door.fail(stranger(i), 1)).sum()).isEqualTo(2);
  }

  @Test
  void anOverflowCounterTellsOfItsFailuresButNotOfItsLockout() {
    Door door = new Door(2, 1);
    door.fail(B, 2);
    List<Change> changes = new ArrayList<>();
    door.lockout.setListener(changes::add);

    door.fail(A, 2);

    assertThat(changes).extracting(Change::kind).containsExactly(Kind.FAILURE, Kind.FAILURE);
  }
}
