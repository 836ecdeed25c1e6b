package dev.weir.limit.budget;

import static dev.weir.limit.ManualClock.SECOND;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.ManualClock;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which windows a budget of four calls keeps when its table is full. */
class FullBudgetTest {
  private static final long LENGTH = 100 * SECOND;

  private final ManualClock clock = new ManualClock(7 * SECOND);

  @Test
  void anEighthOfATableOfSpentWindowsStillCountsNewKeys() {
    Budget budget = budget(64, false);
    range(0, 100).forEach(key -> spend(budget, key, 4));

    int admitted = range(0, 80).map(call -> spend(budget, 1000 + call % 8, 1)).sum();

    assertThat(admitted).isEqualTo(8 * 4);
    assertThat(budget.totals(0)).hasSize(64);
  }

  @Test
  void aWindowThatWasSpentAfterItWasSetAsideOutranksThoseThatAreHalfSpent() {
    Budget budget = budget(16, false);
    range(0, 14).forEach(key -> spend(budget, key, 2));
    range(100, 200).forEach(key -> spend(budget, key, 1));
    spend(budget, 0, 2);

    range(200, 208).forEach(key -> spend(budget, key, 4));

    assertThat(budget.peek(0).remaining()).isZero();
    assertThat(range(200, 208)).allMatch(key -> budget.peek(key).remaining() == 0);
  }

  @ParameterizedTest
  @CsvSource({"false, 3, false", "false, 4, true", "true, 2, false", "true, 3, true"})
  void aWindowIsSpentWithItsLastCallAndABucketUntilItIsHalfFull(
      boolean steady, int calls, boolean outlastsFlood) {
    Budget budget = budget(16, steady);
    spend(budget, 0, calls);

    range(100, 200).forEach(key -> spend(budget, key, 2));
    range(200, 208).forEach(key -> spend(budget, key, 4));

    assertThat(budget.peek(0).used()).isEqualTo(outlastsFlood ? calls : 0);
  }

  @ParameterizedTest
  @CsvSource({"3, 3", "64, 1000"})
  void endedWindowsMakeRoomBeforeATableEvictsOrGrows(int keys, int maxEntries) {
    Budget budget = budget(maxEntries, false);
    range(0, keys).forEach(key -> spend(budget, key, 1));
    clock.advance(LENGTH);

    spend(budget, keys, 1);

    assertThat(budget.size()).isOne();
  }

  @Test
  void reservedCallsAndCostsKeepAStripedTableToItsCap() {
    Budget budget = budget(4096, false);
    // A key's top bits choose its stripe, so the last two find theirs empty.
    range(0, 4096).forEach(key -> budget.spend(key, Tag.NONE));

    budget.reserve(-1, Tag.NONE);
    assertThat(budget.size()).isEqualTo(4096);
    budget.add(Long.MAX_VALUE, 1, Tag.NONE);
    assertThat(budget.size()).isEqualTo(4096);

    assertThat(LongStream.of(0, 1, 2, -1, Long.MAX_VALUE).map(key -> budget.peek(key).used()))
        .containsExactly(0L, 0L, 1L, 1L, 1L);
  }

  @Test
  void clearingGivesTheTablesRoomBack() {
    Budget budget = budget(16, false);
    range(0, 16).forEach(key -> spend(budget, key, 4));

    budget.clear();

    assertThat(budget.size()).isZero();
  }

  private Budget budget(int maxEntries, boolean steady) {
    return new Budget(new BudgetRule(4, LENGTH, maxEntries, steady, true), clock);
  }

  /** Returns how many of the calls were admitted. */
  private static int spend(Budget budget, long key, int calls) {
    return range(0, calls).map(call -> budget.spend(key, Tag.NONE) == 0 ? 1 : 0).sum();
  }
}
