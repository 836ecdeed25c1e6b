package dev.weir.limit.budget;

import static dev.weir.limit.ManualClock.SECOND;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change;
import dev.weir.limit.ManualClock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a budget of ten calls in 100 s tells its clients, its meter and its other copies. */
class BudgetReportsTest {
  private static final long KEY = 42;
  private static final long LENGTH = 100 * SECOND;

  private final ManualClock clock = new ManualClock(0);

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 5"})
  void callsAreDatedByTheirWindowAndABucketsByTheirReport(boolean steady, long atSeconds) {
    Budget budget = new Budget(rule(10, steady), clock);
    budget.spend(KEY, Tag.NONE);
    clock.advance(5 * SECOND);

    assertThat(budget.spending(KEY, 1).at()).isEqualTo(atSeconds * SECOND);
  }

  @Test
  void callsOfAWindowThatHasJustEndedElsewhereCostTheNextNothing() {
    Budget here = new Budget(rule(10, false), clock);
    Budget there = new Budget(rule(10, false), clock);
    there.spend(KEY, Tag.NONE);
    Change late = there.spending(KEY, 1);
    clock.advance(LENGTH);
    here.spend(KEY, Tag.NONE);

    here.apply(late);

    assertThat(here.peek(KEY).used()).isOne();
  }

  @Test
  void anotherCopyLearnsAKeysPlanAndThatItIsAUsers() {
    Budget here = new Budget(rule(10, false), clock);
    Budget there = new Budget(rule(10, false), clock);
    here.spend(KEY, Tag.ofPlan("tier2") | Tag.USER);

    there.apply(here.total(KEY));

    assertThat(Tag.isUser(there.tag(KEY))).isTrue();
    assertThat(List.of("tier1", "tier2", "tier3"))
        .filteredOn(plan -> Tag.hasPlan(there.tag(KEY), plan))
        .containsExactly("tier2");
  }

  @Test
  void aReloadThatSettlesABucketLeavesTheAdmittedCallsAsTheyWere() {
    Budget budget = new Budget(rule(10, true), clock);
    range(0, 8).forEach(call -> budget.spend(KEY, Tag.NONE));
    clock.advance(30 * SECOND);

    budget.setRule(rule(20, true));

    assertThat(budget.peek(KEY).used()).isEqualTo(5);
    assertThat(budget.admitted()).isEqualTo(8);
  }

  @Test
  void ofTwoQuotasWithAsMuchLeftOnlyOneThatResetsLaterIsTighter() {
    Quota minute = new Quota(10, 7, 60 * SECOND, 0, 0);
    Quota hour = new Quota(100, 97, 3600 * SECOND, 0, 0);

    assertThat(hour.isTighterThan(minute)).isTrue();
    assertThat(minute.isTighterThan(hour)).isFalse();
    assertThat(minute.isTighterThan(minute)).isFalse();
  }

  private static BudgetRule rule(int maxCalls, boolean steady) {
    return new BudgetRule(maxCalls, LENGTH, 100, steady, true);
  }
}
