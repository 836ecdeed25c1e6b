package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.sibling;
import static dev.weir.limit.lockout.Door.stranger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Crowd;
import dev.weir.limit.Digest;
import dev.weir.limit.ManualClock;
import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real threads, seeded work and a clock that stands still: a lost wake-up hangs. */
class LimitsStressTest {
  private static final int THREADS = 8;

  @Test
  void everyCallerGetsExactlyItsAttemptsWhileTheTableGrows() throws Exception {
    exactAttempts(1);
  }

  @Test
  void noPermitLeaksThroughReloadsUnlocksEvictionAndInterrupts() throws Exception {
    noLeak(1);
  }

  @Test
  void everyKeyGetsExactlyItsBudgetWhileTheRingGrows() throws Exception {
    exactBudget(1);
  }

  @Test
  @Tag("long")
  void allHoldForManySeeds() throws Exception {
    for (int seed = 2; seed < 100; seed++) {
      exactAttempts(seed);
      noLeak(seed);
      exactBudget(seed);
    }
  }

  private static void exactAttempts(int seed) throws Exception {
    int callers = 3000;
    Door door = new Door(3, callers);
    AtomicIntegerArray checked = new AtomicIntegerArray(callers);
    new Crowd(
            THREADS,
            thread -> {
              Random random = new Random(seed * THREADS + thread);
              for (int i = 0; i < callers; i++) {
                if (random.nextInt(4) > 0) {
                  door.patientAttempt(door.login(stranger(i)), Verdict.NEUTRAL);
                }
                Login login = door.login(stranger(i));
                checked.addAndGet(i, door.patientAttempt(login, Verdict.WRONG) ? 1 : 0);
              }
            })
        .join();

    assertThat(IntStream.range(0, callers).map(checked::get)).containsOnly(3);
    assertThat(door.announced).hasSize(callers);
  }

  private static void noLeak(int seed) throws Exception {
    Door door = new Door(2, 4);
    new Crowd(THREADS, thread -> churn(door, new Random(seed * THREADS + thread))).join();

    door.lockout.setRules(Door.rule(3, 4));
    door.lockout.clear();
    assertThat(door.lockout.size() + door.lockout.queued()).isZero();
    assertThat(IntStream.range(0, 8).map(i -> door.freePermits(member(i)))).containsOnly(3);
  }

  private static void churn(Door door, Random random) {
    for (int step = 0; step < 10_000; step++) {
      CallerId caller = member(random.nextInt(8));
      switch (random.nextInt(12)) {
        case 0 -> door.lockout.setRules(Door.rule(1 + random.nextInt(3), 4));
        case 1, 2 -> door.lockout.unlock(caller);
        case 3 -> Thread.currentThread().interrupt();
        default -> {
          Verdict verdict = Verdict.values()[random.nextInt(3)];
          door.patientAttempt(door.login(caller), verdict);
          Thread.interrupted();
        }
      }
      if (step % 500 == 0) {
        door.lockout.sweep();
        assertThat(door.lockout.size()).isLessThanOrEqualTo(4);
      }
    }
  }

  private static CallerId member(int number) {
    return number % 2 == 0 ? stranger(number) : sibling(number);
  }

  private static void exactBudget(int seed) throws Exception {
    int keys = 20_000;
    Budget budget = new Budget(new BudgetRule(5, 1, keys, false, false), new ManualClock(0));
    Digest digest = new Digest(seed);
    AtomicInteger admitted = new AtomicInteger();
    new Crowd(
            THREADS,
            thread -> {
              for (int i = 0; i < keys; i++) {
                admitted.addAndGet(budget.spend(digest.of(i, 0)) == 0 ? 1 : 0);
              }
            })
        .join();

    assertThat(admitted).hasValue(5 * keys);
  }
}
