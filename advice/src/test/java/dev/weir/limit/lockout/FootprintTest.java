package dev.weir.limit.lockout;

import static dev.weir.limit.Heap.sizeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import dev.weir.limit.budget.Tag;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FootprintTest {
  /** One past a power of two, where the tables have just doubled and are at their emptiest. */
  private static final int CALLERS = 4097;

  private final Door door = new Door(10, 65_536);

  @Test
  void aCallerWithOneFailureTakesAtMost176BytesUntilItsWindowEnds() {
    check("failure", 176, door.lockout, i -> door.fail(Door.stranger(i), 1), door.lockout::sweep);
  }

  @Test
  void anOpenWindowTakesAtMost128BytesUntilItEnds() {
    Budget budget = new Budget(new BudgetRule(30, Door.WINDOW, 65_536, false, false), door.clock);
    check("window", 128, budget, i -> budget.spend(Door.DIGEST.of(i, 0), Tag.NONE), budget::sweep);
  }

  @Test
  void overflowCountersAreGivenBack() {
    door.lockout.setRules(Door.rule(2, 1));
    door.fail(Door.A, 2);
    door.pass(0);
    door.pass(0);
    long before = sizeOf(door.lockout);
    IntStream.range(0, 100).forEach(i -> door.fail(Door.stranger(i), 1));
    assertThat(sizeOf(door.lockout)).isGreaterThan(before);

    door.pass(Door.WINDOW);
    door.pass(0);

    assertThat(sizeOf(door.lockout)).isEqualTo(before);
  }

  private void check(String entry, long most, Object limit, IntConsumer call, Runnable sweep) {
    sweep.run();
    long empty = sizeOf(limit);
    IntStream.range(0, CALLERS).forEach(call);
    long each = (sizeOf(limit) - empty) / CALLERS;
    assertThat(each).as("bytes per " + entry).isBetween(16L, most);

    door.clock.advance(Door.WINDOW);
    IntStream.range(0, RowTable.PRUNE_STEPS).forEach(i -> sweep.run());
    assertThat(sizeOf(limit)).isEqualTo(empty);
  }
}
