package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.stranger;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import dev.weir.limit.ManualClock;
import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import dev.weir.limit.cooldown.Cooldown;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuarantee;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Lincheck interleaves the operations, and fails on a hang or on results that no order explains.
 */
class LimitsLincheckTest {
  /** These touch nothing that two threads share, so a switch inside them shows nothing new. */
  private static final ManagedStrategyGuarantee UNSHARED =
      noSwitchInside(
          Caller.class,
          CallerId.class,
          Group.class,
          Digest.class,
          Fingerprints.class,
          Login.class,
          Rules.class,
          Rule.class,
          Counter.class);

  /** Most of a login's steps are in these. Without them, far more switches fall where it counts. */
  private static final ManagedStrategyGuarantee UNDER_LOCKS =
      noSwitchInside(Verdicts.class, Permit.class, RowTable.class, Row.class);

  /** These only make a login, or look at a lockout that has come to rest. */
  private static final ManagedStrategyGuarantee SETTING_UP =
      forClasses(Door.class.getName()).methods("login", "quick", "guarded", "unfinished").ignore();

  static Stream<Class<?>> subjects() {
    return Stream.of(
        Logins.class,
        LoneChecks.class,
        GuardedLogins.class,
        Eviction.class,
        Windows.class,
        Cycles.class);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void someInterleavings(Class<?> subject) {
    options().addGuarantee(UNDER_LOCKS).iterations(3).invocationsPerIteration(30).check(subject);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("subjects")
  void manyInterleavings(Class<?> subject) {
    options().addGuarantee(UNDER_LOCKS).iterations(10).invocationsPerIteration(50).check(subject);
  }

  /** Those who read without a lock meet tables that are half changed. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(classes = {LoneChecks.class, GuardedLogins.class, Eviction.class})
  void interleavingsInsideTheLocks(Class<?> subject) {
    options().iterations(3).invocationsPerIteration(50).check(subject);
  }

  /** The guess must count either as a stranger's before the sign-in, or at the place after it. */
  @Test
  void aGuessAtTheMomentThatItsPlaceBecomesFamiliar() throws NoSuchMethodException {
    Actor guess = new Actor(GuardedLogins.class.getMethod("guess", int.class), List.of(1));
    Actor signIn = new Actor(GuardedLogins.class.getMethod("signIn"), List.of());
    List<List<Actor>> threads = List.of(List.of(guess), List.of(signIn));

    options()
        .addGuarantee(UNDER_LOCKS)
        .iterations(0)
        .invocationsPerIteration(100)
        .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(guess), null))
        .check(GuardedLogins.class);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        .threads(2)
        .actorsPerThread(3)
        .actorsBefore(1)
        .actorsAfter(3)
        .addGuarantee(UNSHARED)
        .addGuarantee(SETTING_UP);
  }

  private static ManagedStrategyGuarantee noSwitchInside(Class<?>... types) {
    String[] names = Stream.of(types).map(Class::getName).toArray(String[]::new);
    return forClasses(names).allMethods().ignore();
  }

  /** A lockout that must have given back all that its logins took. */
  public abstract static class AtDoor {
    final Door door;
    private final int maxEntries;

    AtDoor(int maxAttempts, int maxEntries) {
      door = new Door(maxAttempts, maxEntries);
      this.maxEntries = maxEntries;
    }

    @Validate
    public void noPermitIsLeakedAndTheCapHolds() {
      if (door.unfinished() > 0) {
        throw new IllegalStateException("a permit is still held");
      } else if (door.lockout.size() > maxEntries) {
        throw new IllegalStateException("too many entries");
      }
    }
  }

  public static class Logins extends AtDoor {
    public Logins() {
      super(1, 10);
    }

    @Operation
    public boolean wrong() {
      return door.patientAttempt(door.login(A), Verdict.WRONG);
    }

    @Operation
    public boolean right() {
      return door.patientAttempt(door.login(A), Verdict.RIGHT);
    }

    /** Its answer tells whether a check was under way, which it never is in a serial order. */
    @Operation
    public void unlock() {
      door.lockout.controls.unlock(A);
    }

    @Operation
    public void reload(@Param(gen = IntGen.class, conf = "1:2") int maxAttempts) {
      door.lockout.setRules(Door.rule(maxAttempts, 10));
    }
  }

  /** Whichever login finds that its caller has no row takes no lock. */
  public static class LoneChecks extends AtDoor {
    public LoneChecks() {
      super(2, 10);
      right();
      if (door.lockout.loneChecks() != 1) {
        throw new IllegalStateException("these logins are no lone checks");
      }
    }

    @Operation
    public boolean wrong() {
      return door.patientAttempt(door.quick(A), Verdict.WRONG);
    }

    @Operation
    public boolean right() {
      return door.patientAttempt(door.quick(A), Verdict.RIGHT);
    }
  }

  /** Two callers guess at one account, whose owner signs in from the second's network. */
  public static class GuardedLogins extends AtDoor {
    public GuardedLogins() {
      super(1, 10);
    }

    @Operation
    public boolean guess(@Param(gen = IntGen.class, conf = "0:1") int caller) {
      return door.patientAttempt(door.guarded(caller == 0 ? A : Door.B, "admin"), Verdict.WRONG);
    }

    @Operation
    public boolean signIn() {
      return door.patientAttempt(door.guarded(Door.B, "admin"), Verdict.RIGHT);
    }
  }

  /** The first newcomer makes the index grow, and the next ones evict. */
  public static class Eviction extends AtDoor {
    private static final int CAP = 13;

    public Eviction() {
      super(2, CAP);
      door.fail(A, 2);
      for (int i = 0; i < CAP - 2; i++) {
        door.fail(stranger(100 + i), 1);
      }
    }

    @Operation
    public void flood(@Param(gen = IntGen.class, conf = "0:3") int caller) {
      door.patientAttempt(door.quick(stranger(caller)), Verdict.WRONG);
    }

    @Operation
    public long lockedCallerTries() {
      return door.attempt(A, Verdict.RIGHT, 0);
    }
  }

  /** The ring starts one short of full, so that rows are reused or moved under the readers. */
  public static class Windows {
    private final ManualClock clock = new ManualClock(0);
    private final Budget budget = new Budget(new BudgetRule(2, 10, 16, false, false), clock);

    public Windows() {
      for (int key = 0; key < 15; key++) {
        budget.spend(key, /* tag= */ 0);
      }
    }

    @Operation
    public boolean spendOnTheOldest() {
      return budget.spend(0, /* tag= */ 0) == 0;
    }

    @Operation
    public boolean spend(@Param(gen = IntGen.class, conf = "15:17") int key) {
      return budget.spend(key, /* tag= */ 0) == 0;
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
