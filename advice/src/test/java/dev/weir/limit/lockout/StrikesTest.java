package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Accounts.START;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Rules.MONTH;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Ten strikes are free, the first wait is five minutes, and one strike fades each hour. */
class StrikesTest {
  private static final long HOUR = 3600 * SECOND;
  private static final Rule RULE = new Rule(10, HOUR, LOCKOUT, 1, 100);

  private final Strikes here = new Strikes();
  private final Strikes there = new Strikes();

  @Test
  void twoReplicasAgreeOnTheHigherLevelAsItHasFadedSince() {
    here.add(RULE, START, 6);
    there.add(RULE, START + 2 * HOUR, 2);
    long earlier = here.sharedLevel(RULE);

    here.merge(RULE, START + 2 * HOUR, there.sharedLevel(RULE), true);
    there.merge(RULE, START, earlier, true);

    assertThat(here.failuresLeft(RULE, START + 2 * HOUR)).isEqualTo(6);
    assertThat(there.failuresLeft(RULE, START + 2 * HOUR)).isEqualTo(6);
  }

  @Test
  void anEarlierLevelThatIsNoHigherStartsNoSecondWait() {
    there.add(RULE, START, 10);
    there.add(RULE, START, 1);
    here.add(RULE, START + HOUR, 10);

    assertThat(here.merge(RULE, START, there.sharedLevel(RULE), true)).isZero();
  }

  @Test
  void pastTheFourthFurtherWaitAGuesserPutsTheOwnersRecoveryOffNoMore() {
    range(0, 50).forEach(i -> here.add(RULE, START, 1));

    assertThat(here.failuresLeft(RULE, START + 14 * HOUR)).isEqualTo(10);
  }

  @Test
  void creditLastsThirtyDays() {
    here.add(RULE, START, -3);

    here.age(RULE, START + MONTH - 1);
    assertThat(here.isCredit()).isTrue();
    assertThat(here.failuresLeft(RULE, START + MONTH - 1)).isEqualTo(13);

    here.age(RULE, START + MONTH);
    assertThat(here.isCredit()).isFalse();
    assertThat(here.failuresLeft(RULE, START + MONTH)).isEqualTo(10);
  }
}
