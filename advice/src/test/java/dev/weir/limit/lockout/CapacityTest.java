package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.stranger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bounds other than the number of entries. */
class CapacityTest {

  @Test
  void attemptsKeepTheirSlotsOnAnOverflowCounter() {
    Door door = new Door(2, 1);
    door.fail(B, 2);

    door.begin(A, 2);

    assertThat(door.freePermits(A)).isZero();
  }

  @Test
  void asManyCallersAsMaxEntriesCanEachBeOneFailureFromTheirLockout() {
    Door door = new Door(10, 4500);
    int checked = 0;
    for (int round = 0; round < 12; round++) {
      checked += IntStream.range(0, 4500).map(i -> door.fail(stranger(i), 1)).sum();
    }

    assertThat(checked).isEqualTo(45_000);
    assertThat(door.lockout.controls.waits()).hasSize(4500);
  }

  @Test
  void longFailureLogsFillTheTableSooner() {
    Door door = new Door(100, 3000);

    IntStream.range(0, 3000).forEach(i -> door.fail(stranger(i), 99));

    assertThat(door.lockout.size()).isBetween(2000, 2100);
    assertThat(door.freePermits(stranger(2999))).isOne();
  }

  @Test
  void aFloodFromOneIpv6SiteRefusesNoIpv4Newcomer() {
    Door door = new Door(2, 100);
    for (long host = 0; host < 50_000; host++) {
      door.fail(new CallerId(0x2001_0db8_0001_0000L + host, host, null), 2);
    }

    assertThat(IntStream.range(0, 500)).allMatch(i -> door.lockedFor(stranger(i)) == 0);
    assertThat(door.lockedFor(new CallerId(0x2001_0db8_0001_ffffL, 7, null))).isPositive();
  }

  @Test
  void aHighMaxAttemptsLeavesFewerOverflowCounters() {
    Door door = new Door(1, 1);
    door.fail(A, 1);
    door.lockout.setRules(Door.rule(100_000, 1));
    door.attempt(B, Verdict.WRONG, 0);
    door.lockout.setRules(Door.rule(1, 1));

    assertThat(IntStream.range(0, 100).map(i -> door.fail(stranger(i), 1)).sum()).isOne();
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
