package dev.weir.limit.budget;

import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change;
import dev.weir.limit.ManualClock;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two copies of a budget of ten calls in 100 s tell each other what they have admitted. */
class BudgetTotalsTest {
  private static final long KEY = 42;

  private final ManualClock clock = new ManualClock(7 * SECOND);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aNewCopyIsHandedTheOpenWindowsAndMayHearThemTwice(boolean steady) {
    Budget here = budget(steady);
    Budget there = budget(steady);
    spend(here, 1, 1);
    spend(here, 2, 1);
    clock.advance(100 * SECOND);
    spend(here, 3, 11);
    spend(here, 4, 4);
    clock.advance(20 * SECOND);

    assertThat(here.totals(0)).containsExactlyInAnyOrder(here.total(3), here.total(4));
    assertThat(here.totals(1)).isNull();
    assertThat(here.total(1)).isNull();
    for (int twice = 0; twice < 2; twice++) {
      assertThat(here.totals(0)).allMatch(there::apply);
    }

    assertThat(List.of(there.peek(3), there.peek(4))).containsExactly(here.peek(3), here.peek(4));
    assertThat(there.admitted()).isZero();
  }

  /** The first copy spends at once, and the second after the pause. */
  @ParameterizedTest
  @CsvSource({
    // Two fixed windows become the earlier one, with the greater total.
    "false, 3, 20, 6, 4, 80",
    "false, 6, 20, 3, 4, 80",
    "false, 6, 100, 3, 7, 100",
    // Of two buckets the emptier stands.
    "true, 6, 20, 3, 6, 40",
    "true, 6, 20, 5, 5, 50",
    "true, 2, 20, 1, 9, 10",
  })
  void theyAgreeOnceEachHasTheOthersTotal(
      boolean steady, int first, int pause, int second, int remaining, long resetSeconds) {
    Budget here = budget(steady);
    Budget there = budget(steady);
    spend(here, KEY, first);
    Change ofFirst = here.total(KEY);
    clock.advance(pause * SECOND);
    spend(there, KEY, second);

    here.apply(there.total(KEY));
    there.apply(ofFirst);

    for (Budget each : List.of(here, there)) {
      assertThat(each.peek(KEY).remaining()).isEqualTo(remaining);
      assertThat(each.peek(KEY).resetSeconds()).isEqualTo(resetSeconds);
    }
    assertThat(List.of(here.admitted(), there.admitted())).containsExactly(0L + first, 0L + second);
  }

  @ParameterizedTest
  @CsvSource({"false, 80", "true, 110"})
  void aHugeTotalCostsAWindowOrTwoBucketsAtMost(boolean steady, long waitSeconds) {
    Budget budget = budget(steady);

    budget.apply(
        Budget.change(Change.Kind.RAISE, clock.nanos() - 20 * SECOND, KEY, 1L << 40, Tag.NONE));

    assertThat(budget.spend(KEY, Tag.NONE)).isEqualTo(waitSeconds * SECOND);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsElsewhereAddToAnOpenWindowAndReplaceAnEndedOne(boolean steady) {
    Budget here = budget(steady);
    Budget there = budget(steady);
    spend(there, KEY, 5);
    clock.advance(100 * SECOND);
    for (int calls : List.of(3, 4)) {
      spend(here, KEY, calls);
      there.apply(here.spending(KEY, calls));
    }

    assertThat(there.peek(KEY)).isEqualTo(here.peek(KEY));
    assertThat(there.admitted()).isEqualTo(5);
  }

  @Test
  void aBucketReportsCallsThatHaveJustComeBackAndAWindowThatHasEndedNone() {
    Budget bucket = budget(true);
    Budget window = budget(false);
    List.of(bucket, window).forEach(each -> spend(each, KEY, 5));
    clock.advance(100 * SECOND);

    assertThat(bucket.spending(KEY, 5))
        .isEqualTo(Budget.change(Change.Kind.SPEND, clock.nanos(), KEY, 1, Tag.NONE));
    assertThat(window.spending(KEY, 5)).isNull();
  }

  @Test
  void anUnlockElsewhereSparesAWindowThatOpenedLater() {
    Budget budget = budget(false);
    Change earlier = budget.unlocking(KEY);
    clock.advance(1);
    spend(budget, KEY, 10);

    budget.apply(earlier);
    assertThat(budget.spend(KEY, Tag.NONE)).isPositive();
    budget.apply(budget.unlocking(KEY));
    assertThat(budget.spend(KEY, Tag.NONE)).isZero();
    assertThat(budget.admitted()).isEqualTo(11);
  }

  private Budget budget(boolean steady) {
    return new Budget(new BudgetRule(10, 100 * SECOND, 100, steady, true), clock);
  }

  private static void spend(Budget budget, long key, int calls) {
    IntStream.range(0, calls).forEach(i -> budget.spend(key, Tag.NONE));
  }
}
