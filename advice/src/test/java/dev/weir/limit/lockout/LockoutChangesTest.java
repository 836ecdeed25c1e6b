package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Door.sibling;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** One copy of a lockout applies the changes of another. */
class LockoutChangesTest {
  private final Door door = new Door(3, 100);
  private final Door copy = new Door(Door.rule(3, 100), door.clock);

  @Test
  void aCopyThatHearsEveryChangeDecidesAlike() {
    List<Change> changes = new ArrayList<>();
    door.lockout.setListener(changes::add);
    Random random = new Random(1);
    for (int step = 0; step < 3000; step++) {
      CallerId caller = random.nextInt(4) == 0 ? A : sibling(random.nextInt(30));
      int choice = random.nextInt(400);
      if (choice == 0) {
        door.lockout.controls.clear();
      } else if (choice < 5) {
        door.lockout.controls.unlock(caller);
      } else {
        door.attempt(caller, choice < 300 ? Verdict.WRONG : Verdict.RIGHT, random.nextInt(2));
      }
      door.clock.advance(random.nextInt(3) * SECOND);
      changes.forEach(copy.lockout::receive);
      changes.clear();

      assertThat(copy.lockedFor(caller)).as("step %d", step).isEqualTo(door.lockedFor(caller));
      assertThat(copy.freePermits(caller)).as("step %d", step).isEqualTo(door.freePermits(caller));
    }
  }

  @Test
  void liveLockoutsCanBeHandedToANewCopy() {
    for (int i = 0; i < 10; i++) {
      door.fail(sibling(i), 3);
    }
    door.fail(A, 2);
    door.pass(SECOND);

    door.lockout.republish(0).forEach(copy.lockout::receive);

    assertThat(copy.lockout.controls.waits())
        .hasSize(11)
        .hasSameElementsAs(door.lockout.controls.waits());
    assertThat(copy.lockedFor(sibling(99))).isEqualTo(LOCKOUT - SECOND);
  }

  @Test
  void lateFailuresTakeTheirPlaceInTime() {
    door.fail(A, 1);
    apply(Kind.FAILURE, WINDOW, 0);
    apply(Kind.FAILURE, WINDOW - 1, 0);
    assertThat(door.freePermits(A)).isOne();
    door.pass(1);
    assertThat(door.freePermits(A)).isEqualTo(2);

    apply(Kind.FAILURE, 5 * SECOND, 0);
    apply(Kind.FAILURE, 9 * SECOND, 0);

    assertThat(door.announced).containsExactly(door.lock(A, LOCKOUT - 1));
  }

  @Test
  void aLateChangeSparesWhatHappenedAfterIt() {
    door.fail(A, 1);
    door.fail(B, 3);
    for (Kind kind : List.of(Kind.RESET, Kind.UNLOCK, Kind.CLEAR, Kind.LOCK)) {
      apply(kind, 1, 1);
    }
    assertThat(door.freePermits(A)).isEqualTo(2);
    assertThat(door.lockedFor(B)).isEqualTo(LOCKOUT);

    door.pass(SECOND);
    apply(Kind.LOCK, SECOND, SECOND);

    assertThat(door.lockout.size()).isOne();
  }

  @Test
  void ofTwoLockoutsTheOneThatEndsLaterStands() {
    door.fail(A, 3);
    apply(Kind.LOCK, 1, LOCKOUT);
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT);
    apply(Kind.LOCK, 1, LOCKOUT + 2);
    assertThat(door.lockedFor(A)).isEqualTo(LOCKOUT + 1);
  }

  @Test
  void aSuccessThatClearsNothingIsNoChange() {
    door.fail(A, 1);
    List<Change> changes = new ArrayList<>();
    door.lockout.setListener(changes::add);

    door.attempt(A, Verdict.RIGHT, 7);

    assertThat(changes).isEmpty();
  }

  private void apply(Kind kind, long age, long amount) {
    door.lockout.receive(new Change(kind, door.clock.nanos() - age, Counter.BURST, A, 0, amount));
  }
}
