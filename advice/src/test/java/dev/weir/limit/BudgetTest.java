package dev.weir.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  private static final long WINDOW = 1000;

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
    model.rule = new BudgetRule(3, WINDOW, 100);
    Budget budget = new Budget(model.rule, clock);
    for (int phase = 0; phase < 60; phase++) {
      int keys = 1 << random.nextInt(10);
      for (int step = 0; step < 400; step++) {
        long pause = random.nextInt(200) == 0 ? random.nextInt(1200) : random.nextInt(3);
        clock.advance(pause);
        model.now += pause;
        long key = Door.DIGEST.of(random.nextInt(keys), 0);
        assertThat(budget.spend(key)).as("%d/%d", phase, step).isEqualTo(model.spend(key));
      }
      budget.sweep();
      assertThat(budget.size()).isEqualTo(model.windows.size());
      model.rule =
          new BudgetRule(
              1 + random.nextInt(5), 100 + random.nextInt(1500), 1 + random.nextInt(300));
      budget.setRule(model.rule);
      budget.sweep();
      model.keep(model.rule.maxEntries());
    }
  }

  @Test
  void admittedCallsAreCountedThroughEvictionGrowthExpiryAndClearing() {
    ManualClock clock = new ManualClock(0);
    Budget budget = new Budget(new BudgetRule(3, WINDOW, 100), clock);
    Random random = new Random(7);
    long admitted = 0;
    for (int step = 1; step <= 20_000; step++) {
      long key = random.nextInt(step % 4000 < 2000 ? 20 : 300);
      admitted += budget.spend(key) == 0 ? 1 : 0;
      clock.advance(random.nextInt(3));
      if (step % 97 == 0) {
        budget.apply(
            new Change(
                Change.Kind.SPEND, clock.nanos(), CallerId.UNKNOWN, false, random.nextInt(300), 2));
        budget.sweep();
      } else if (step % 5000 == 0) {
        budget.clear();
      }
      assertThat(budget.admitted()).isEqualTo(admitted);
    }
  }

  @Test
  void aCallThatWasHeldUpOpensItsWindowNoEarlierThanTheLastSweep() {
    Queue<Long> readings = new ArrayDeque<>(List.of(0L, 0L, WINDOW, WINDOW - 10, WINDOW));
    Budget budget = new Budget(new BudgetRule(1, WINDOW, 10), readings::remove);
    budget.spend(1);
    budget.sweep();

    assertThat(budget.spend(1)).isZero();
    assertThat(budget.spend(1)).isEqualTo(WINDOW);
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
