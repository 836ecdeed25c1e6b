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
  private static final int CAP = 4;
  private static final int MEMBERS = 32;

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
    for (int seed = 2; seed < 50; seed++) {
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
                  door.patientAttempt(anyLogin(door, stranger(i), random), Verdict.NEUTRAL);
                }
                Login login = anyLogin(door, stranger(i), random);
                checked.addAndGet(i, door.patientAttempt(login, Verdict.WRONG) ? 1 : 0);
              }
            })
        .join();

    assertThat(IntStream.range(0, callers).map(checked::get)).containsOnly(3);
    assertThat(door.announced).hasSize(callers);
    assertThat(door.lockout.loneChecks()).isPositive();
    assertThat(door.unfinished()).isZero();
  }

  private static void noLeak(int seed) throws Exception {
    Door door = new Door(2, CAP);
    // An unlock takes permits back, and would hide a leak. So the last round has none.
    for (boolean unlocks : new boolean[] {true, false}) {
      new Crowd(THREADS, thread -> churn(door, unlocks, new Random(seed * THREADS + thread)))
          .join();

      assertThat(door.unfinished()).isZero();
      door.pass(Rules.MONTH);
      assertThat(door.lockout.size()).isZero();
    }

    assertThat(door.lockout.loneChecks()).isPositive();
    door.lockout.setRules(Door.rule(3, CAP));
    assertThat(IntStream.range(0, MEMBERS).map(i -> door.freePermits(member(i)))).containsOnly(3);
  }

  private static void churn(Door door, boolean unlocks, Random random) {
    for (int step = 0; step < 5000; step++) {
      CallerId caller = member(random.nextInt(step / 500 % 2 == 0 ? 2 * CAP : MEMBERS));
      int choice = random.nextInt(12);
      if (choice == 0) {
        door.lockout.setRules(Door.rule(1 + random.nextInt(3), CAP));
      } else if (choice == 1) {
        Thread.currentThread().interrupt();
      } else if (choice < 4 && unlocks) {
        door.lockout.controls.unlock(caller);
      } else {
        door.patientAttempt(anyLogin(door, caller, random), Verdict.values()[random.nextInt(3)]);
        Thread.interrupted();
      }
      if (step % 100 == 0) {
        door.pass(unlocks ? 0 : Door.LOCKOUT);
        // A check that began while there was room keeps its row, though the table fills meanwhile.
        assertThat(door.lockout.size()).isLessThanOrEqualTo(CAP + THREADS);
      }
    }
  }

  private static Login anyLogin(Door door, CallerId caller, Random random) {
    return random.nextBoolean() ? door.quick(caller) : door.login(caller);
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
                admitted.addAndGet(budget.spend(digest.of(i, 0), /* tag= */ 0) == 0 ? 1 : 0);
              }
            })
        .join();

    assertThat(admitted).hasValue(5 * keys);
  }
}
