package dev.weir.limit.budget;

import static dev.weir.limit.ManualClock.MILLI;
import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import dev.weir.limit.Crowd;
import dev.weir.limit.Digest;
import dev.weir.limit.ManualClock;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  private static final Digest DIGEST = new Digest(1);
  private static final long WINDOW = 1000;

  /** Its recent reading moves only when it is set. */
  private static final class TickingClock implements Clock {
    long precise;
    long recent;

    @Override
    public long nanos() {
      return precise;
    }

    @Override
    public long recentNanos() {
      return recent;
    }
  }

  /** A budget in its plainest form: each key's start and calls, oldest first. */
  private static final class Model {
    final Map<Long, long[]> windows = new LinkedHashMap<>();
    BudgetRule rule;
    long now;

    long spend(long key) {
      keep(rule.maxEntries());
      if (!windows.containsKey(key)) {
        keep(rule.maxEntries() - 1);
        windows.put(key, new long[] {now, 0});
      }
      long[] window = windows.get(key);
      if (window[1] >= rule.maxCalls()) {
        return window[0] + rule.windowNanos() - now;
      }
      window[1]++;
      return 0;
    }

    void keep(int entries) {
      windows.values().removeIf(window -> now - window[0] >= rule.windowNanos());
      while (windows.size() > entries) {
        windows.remove(windows.keySet().iterator().next());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -5000, Long.MAX_VALUE - 5000})
  void agreesWithAPlainModelAsItGrowsEvictsAndShrinks(long start) {
    Random random = new Random(start);
    ManualClock clock = new ManualClock(start);
    Model model = new Model();
    model.rule = new BudgetRule(3, WINDOW, 100, false, false);
    Budget budget = new Budget(model.rule, clock);
    for (int phase = 0; phase < 60; phase++) {
      int keys = 1 << random.nextInt(10);
      for (int step = 0; step < 400; step++) {
        long pause = random.nextInt(200) == 0 ? random.nextInt(1200) : random.nextInt(3);
        clock.advance(pause);
        model.now += pause;
        long key = DIGEST.of(random.nextInt(keys), 0);
        assertThat(budget.spend(key, Tag.NONE))
            .as("%d/%d", phase, step)
            .isEqualTo(model.spend(key));
      }
      budget.sweep();
      assertThat(budget.size()).isEqualTo(model.windows.size());
      model.rule =
          new BudgetRule(
              1 + random.nextInt(5),
              100 + random.nextInt(1500),
              1 + random.nextInt(300),
              false,
              false);
      budget.setRule(model.rule);
      budget.sweep();
      model.keep(model.rule.maxEntries());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRecentClockThatLagsChangesNoDecision(boolean steady) {
    Random random = new Random(1);
    ManualClock precise = new ManualClock(0);
    AtomicInteger readings = new AtomicInteger();
    Clock lagging =
        new Clock() {
          @Override
          public long nanos() {
            readings.incrementAndGet();
            return precise.nanos();
          }

          @Override
          public long recentNanos() {
            return precise.nanos() - random.nextInt(2000) * MILLI;
          }
        };
    BudgetRule rule = new BudgetRule(20, 60 * SECOND, 16, steady, false);
    Budget exact = new Budget(rule, precise);
    Budget quick = new Budget(rule, lagging);

    for (int call = 0; call < 20_000; call++) {
      precise.advance(random.nextInt(call % 200 < 100 ? 3000 : 9000) * MILLI);
      assertThat(quick.spend(7, Tag.NONE)).as("call %d", call).isEqualTo(exact.spend(7, Tag.NONE));
    }
    assertThat(readings).as("some calls do without").hasValueLessThan(19_000);
  }

  @ParameterizedTest
  @CsvSource({"false, true, 90", "true, true, 90", "false, false, 0"})
  void aFloodOfRefusalsMayBeToldToWaitAMomentLongerAndIsAdmittedOnTime(
      boolean steady, boolean resistsFloods, long excessMillis) {
    TickingClock clock = new TickingClock();
    Budget budget = new Budget(new BudgetRule(1, 60 * SECOND, 16, steady, resistsFloods), clock);
    budget.spend(7, Tag.NONE);

    for (int second = 0; second < 60; second++) {
      clock.recent = second * SECOND;
      clock.precise = clock.recent + 90 * MILLI;
      long exact = 60 * SECOND - clock.precise;
      assertThat(budget.spend(7, Tag.NONE)).isEqualTo(exact);
      IntStream.range(0, 200).forEach(call -> budget.spend(7, Tag.NONE));
      assertThat(budget.spend(7, Tag.NONE))
          .isEqualTo(exact + (second < 50 ? excessMillis * MILLI : 0));
    }
    clock.precise = 60 * SECOND;
    assertThat(budget.spend(7, Tag.NONE)).isZero();
  }

  @Test
  void aClientThatWaitedAsToldIsAdmittedByAProcessThatWasFrozenMeanwhile() {
    TickingClock clock = new TickingClock();
    Budget budget = new Budget(new BudgetRule(1, 3600 * SECOND, 16, false, true), clock);
    budget.spend(7, Tag.NONE);

    clock.precise += budget.spend(7, Tag.NONE);

    assertThat(budget.spend(7, Tag.NONE)).isZero();
  }

  @Test
  void admittedCallsAreCountedThroughEvictionGrowthExpiryAndClearing() {
    ManualClock clock = new ManualClock(0);
    Budget budget = new Budget(new BudgetRule(3, WINDOW, 100, false, false), clock);
    Random random = new Random(7);
    long admitted = 0;
    for (int step = 1; step <= 20_000; step++) {
      long key = random.nextInt(step % 4000 < 2000 ? 20 : 300);
      admitted += budget.spend(key, Tag.NONE) == 0 ? 1 : 0;
      clock.advance(random.nextInt(3));
      if (step % 97 == 0) {
        budget.apply(
            new Change(
                Change.Kind.SPEND,
                clock.nanos(),
                Counter.BURST,
                CallerId.UNKNOWN,
                random.nextInt(300),
                2));
        budget.sweep();
      } else if (step % 5000 == 0) {
        budget.clear();
      }
      assertThat(budget.admitted()).isEqualTo(admitted);
    }
  }

  @Test
  void aCallThatWasHeldUpOpensItsWindowNoEarlierThanTheLastSweep() {
    Queue<Long> readings = new ArrayDeque<>(List.of(0L, 0L, WINDOW, WINDOW - 10, WINDOW, WINDOW));
    Budget budget = new Budget(new BudgetRule(1, WINDOW, 10, false, false), readings::remove);
    budget.spend(1, Tag.NONE);
    budget.sweep();

    assertThat(budget.spend(1, Tag.NONE)).isZero();
    assertThat(budget.spend(1, Tag.NONE)).isEqualTo(WINDOW);
  }

  /** The model holds a bucket's content in thousandths of a call, and fills it at each tick. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 50})
  void aSteadyBudgetAgreesWithAPlainTokenBucket(int maxCalls) {
    Random random = new Random(maxCalls);
    ManualClock clock = new ManualClock(Long.MAX_VALUE - 5000);
    Budget budget = new Budget(new BudgetRule(maxCalls, WINDOW, 5, true, true), clock);
    long full = maxCalls * WINDOW;
    long[] buckets = {full, full, full, full, full};
    long admitted = 0;
    for (int step = 0; step < 50_000; step++) {
      long pause = random.nextInt(3000) == 0 ? random.nextInt(2500) : random.nextInt(4);
      clock.advance(pause);
      Arrays.setAll(buckets, key -> Math.min(full, buckets[key] + pause * maxCalls));
      int key = Math.min(4, Integer.numberOfTrailingZeros(random.nextInt()) / 2);
      long wait = Math.max(0, (WINDOW - buckets[key] + maxCalls - 1) / maxCalls);
      assertThat(budget.peek(key).remaining()).isEqualTo(buckets[key] / WINDOW);
      assertThat(budget.spend(key, Tag.NONE)).as("step %d", step).isEqualTo(wait);
      buckets[key] -= wait == 0 ? WINDOW : 0;
      admitted += wait == 0 ? 1 : 0;
    }
    assertThat(budget.admitted()).isEqualTo(admitted);
    clock.advance(WINDOW);
    budget.sweep();
    assertThat(budget.size()).isZero();
  }

  @Test
  void aSmallerBucketOwesNoMoreThanItHolds() {
    ManualClock clock = new ManualClock(0);
    Budget budget = new Budget(new BudgetRule(1000, WINDOW, 5, true, true), clock);
    IntStream.range(0, 900).forEach(call -> budget.spend(1, Tag.NONE));

    budget.setRule(new BudgetRule(10, WINDOW, 5, true, true));

    assertThat(budget.spend(1, Tag.NONE)).isEqualTo(WINDOW / 10);
  }

  @ParameterizedTest
  @CsvSource({"1,100,false", "5,100,false", "5,100,true", "1,8192,true", "5,8192,false"})
  void aFloodOfNewKeysDisplacesNoSpentWindowAndIsCountedItself(
      int maxCalls, int maxEntries, boolean steady) {
    Budget budget =
        new Budget(new BudgetRule(maxCalls, WINDOW, maxEntries, steady, true), new ManualClock(0));
    for (int key = 0; key < 20 * maxEntries; key++) {
      boolean spendsAll = key < 10 || key % 7 == 0;
      for (int call = 0; call < (spendsAll ? maxCalls : 1); call++) {
        assertThat(budget.spend(DIGEST.of(key, 0), Tag.NONE)).isZero();
      }
      assertThat(budget.peek(DIGEST.of(key, 0)).remaining())
          .isEqualTo(spendsAll ? 0 : maxCalls - 1);
      assertThat(budget.size()).isEqualTo(Math.min(key + 1, maxEntries));
    }

    assertThat(IntStream.range(0, 10))
        .allMatch(key -> budget.spend(DIGEST.of(key, 0), Tag.NONE) > 0);
  }

  @Test
  void aStripedTableKeepsToALoweredCap() {
    Budget budget = new Budget(new BudgetRule(1, WINDOW, 8192, false, true), new ManualClock(0));
    IntStream.range(0, 10_000).forEach(key -> budget.spend(DIGEST.of(key, 0), Tag.NONE));

    budget.setRule(new BudgetRule(1, WINDOW, 3, false, true));

    for (int key = 0; key < 100; key++) {
      assertThat(budget.size()).isEqualTo(3);
      budget.spend(DIGEST.of(key, 1), Tag.NONE);
    }
  }

  @Test
  void aCallIsGivenBackOnlyToTheWindowThatItCameFrom() {
    ManualClock clock = new ManualClock(0);
    Budget budget = new Budget(new BudgetRule(1, WINDOW, 10, false, true), clock);
    budget.refund(1, budget.reserve(1, Tag.NONE));
    clock.advance(400);
    Quota late = budget.reserve(1, Tag.NONE);
    assertThat(late).isEqualTo(new Quota(1, 1, WINDOW, 0, 400));
    clock.advance(WINDOW);
    budget.spend(1, Tag.NONE);

    budget.refund(1, late);

    assertThat(budget.spend(1, Tag.NONE)).isEqualTo(WINDOW);
    assertThat(budget.admitted()).isOne();
  }

  /** Rows are moved, rewritten and dropped under threads that spend without the lock. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsStayExactUnderParallelCallsRefundsAndAFlood(boolean steady) throws Exception {
    ManualClock clock = new ManualClock(0);
    Budget budget = new Budget(new BudgetRule(5, WINDOW, 4096, steady, true), clock);
    AtomicInteger admitted = new AtomicInteger();
    for (int round = 0; round < 3; round++) {
      new Crowd(
              8,
              thread -> {
                for (int i = 0; i < 1000; i++) {
                  long key = DIGEST.of(i, 0);
                  admitted.addAndGet(budget.spend(key, Tag.NONE) == 0 ? 1 : 0);
                  long other = DIGEST.of(i, 1);
                  Quota reserved = budget.reserve(other, Tag.NONE);
                  if (reserved.waitNanos() == 0) {
                    budget.refund(other, reserved);
                  }
                }
              })
          .join();
      clock.advance(round < 2 ? WINDOW : 0);
    }
    new Crowd(
            8,
            thread -> {
              for (int i = 0; i < 10_000; i++) {
                budget.spend(DIGEST.of(i, 2 + thread), Tag.NONE);
                admitted.addAndGet(budget.spend(DIGEST.of(i % 1000, 0), Tag.NONE) == 0 ? 1 : 0);
              }
            })
        .join();

    assertThat(admitted).hasValue(3 * 5 * 1000);
    assertThat(budget.admitted()).isEqualTo(3 * 5 * 1000 + 8 * 10_000);
    assertThat(budget.size()).isBetween(4000, 4096);
  }

  @Test
  void keysThatDifferInAnyCharacterOrInTheSecretHaveDifferentDigests() {
    Set<Long> digests = new HashSet<>();
    Set<String> texts = new HashSet<>();
    for (int length = 0; length < 10; length++) {
      texts.add("\0".repeat(length));
      for (int at = 0; at < length; at++) {
        for (int bit = 0; bit < 16; bit++) {
          texts.add("\0".repeat(at) + (char) (1 << bit) + "\0".repeat(length - at - 1));
        }
      }
    }
    for (Digest digest : List.of(new Digest(1), new Digest(2))) {
      texts.forEach(text -> digests.addAll(List.of(digest.of(0, text), digest.of(1, text))));
    }

    assertThat(digests).hasSize(4 * texts.size());
  }
}
