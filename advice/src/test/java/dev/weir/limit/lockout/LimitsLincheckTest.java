package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.stranger;

import dev.weir.limit.ManualClock;
import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import dev.weir.limit.cooldown.Cooldown;
import java.util.stream.Stream;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Lincheck interleaves the operations, and fails on a hang or on results that no order explains.
 */
class LimitsLincheckTest {
  static Stream<Class<?>> subjects() {
    return Stream.of(
        Logins.class, GuardedLogins.class, Eviction.class, Windows.class, Cycles.class);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void someInterleavings(Class<?> subject) {
    options().iterations(2).invocationsPerIteration(20).check(subject);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("subjects")
  void manyInterleavings(Class<?> subject) {
    options().iterations(15).invocationsPerIteration(200).check(subject);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions().threads(2).actorsPerThread(3).actorsBefore(1).actorsAfter(3);
  }

  public static class Logins {
    private final Door door = new Door(1, 10);

    @Operation
    public boolean wrong() {
      return door.patientAttempt(door.login(A), Verdict.WRONG);
    }

    @Operation
    public boolean right() {
      return door.patientAttempt(door.login(A), Verdict.RIGHT);
    }

    @Operation
    public boolean unlock() {
      return door.lockout.unlock(A);
    }

    @Operation
    public void reload(@Param(gen = IntGen.class, conf = "1:2") int maxAttempts) {
      door.lockout.setRules(Door.rule(maxAttempts, 10));
    }

    @Validate
    public void noPermitIsLeaked() {
      reload(1);
      unlock();
      if (door.lockout.size() + door.lockout.queued() != 0
          || door.attempt(A, Verdict.NEUTRAL, 0) != 0) {
        throw new IllegalStateException("a permit is still held");
      }
    }
  }

  /** Two callers guess at one account, whose owner signs in from the second's network. */
  public static class GuardedLogins {
    private final Door door = new Door(1, 10);

    @Operation
    public boolean guess(@Param(gen = IntGen.class, conf = "0:1") int caller) {
      return door.patientAttempt(door.guarded(caller == 0 ? A : Door.B, "admin"), Verdict.WRONG);
    }

    @Operation
    public boolean signIn() {
      return door.patientAttempt(door.guarded(Door.B, "admin"), Verdict.RIGHT);
    }

    @Validate
    public void noPermitIsLeaked() {
      door.clock.advance(Rules.DAY);
      if (door.lockout.queued() > 0 || door.lockout.begin(door.guarded(A, "admin")) != 0) {
        throw new IllegalStateException("a permit is still held");
      }
    }
  }

  /** The first newcomer makes the index grow, and the next ones evict. */
  public static class Eviction {
    private static final int CAP = 13;
    private final Door door = new Door(2, CAP);

    public Eviction() {
      door.fail(A, 2);
      for (int i = 0; i < CAP - 2; i++) {
        door.fail(stranger(100 + i), 1);
      }
    }

    @Operation
    public void flood(@Param(gen = IntGen.class, conf = "0:3") int caller) {
      door.patientAttempt(door.login(stranger(caller)), Verdict.WRONG);
    }

    @Operation
    public long lockedCallerTries() {
      return door.attempt(A, Verdict.RIGHT, 0);
    }

    @Validate
    public void theCapHolds() {
      if (door.lockout.size() > CAP) {
        throw new IllegalStateException("too many entries");
      }
    }
  }

  /** The ring starts one short of full, so that rows are reused or moved under the readers. */
  public static class Windows {
    private final ManualClock clock = new ManualClock(0);
    private final Budget budget = new Budget(new BudgetRule(2, 10, 16, false, false), clock);

    public Windows() {
      for (int key = 0; key < 15; key++) {
        budget.spend(key);
      }
    }

    @Operation
    public boolean spendOnTheOldest() {
      return budget.spend(0) == 0;
    }

    @Operation
    public boolean spend(@Param(gen = IntGen.class, conf = "15:17") int key) {
      return budget.spend(key) == 0;
    }

    @Operation
    public void raiseTheCap() {
      budget.setRule(new BudgetRule(2, 10, 32, false, false));
    }

    @Operation
    public void endTheWindows() {
      clock.advance(10);
    }

    @Operation
    public void sweep() {
      budget.sweep();
    }
  }

  public static class Cycles {
    private final ManualClock clock = new ManualClock(0);
    private final Cooldown cooldown = new Cooldown(2, clock);

    @Operation
    public long request() {
      return cooldown.begin(clock::nanos);
    }

    @Operation
    public void end() {
      cooldown.end(cooldown.cycle());
    }

    @Operation
    public boolean takeDue() {
      return cooldown.takeDue() != null;
    }

    @Operation
    public void reload(@Param(gen = IntGen.class, conf = "1:2") int pause) {
      cooldown.setPause(pause);
    }

    @Operation
    public void tick() {
      clock.advance(1);
    }
  }
}
