package dev.weir.limit;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Locks out a caller after too many wrong attempts in a sliding window, and its family after ten
 * times as many.
 *
 * <p>An attempt is {@link #aim}, {@link #begin}, then {@link #end}. Waits are nanoseconds, and zero
 * means admitted. A claim takes its caller's slot before its family's, so waiting cannot deadlock.
 */
public final class Lockout {
  /** From {@link #begin}: no slot is free, and the claim stands in line. */
  public static final long QUEUED = -1;

  /** The wait for an attempt that could not be given a turn. */
  public static final long CROWDED_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Clock clock;
  private final Digest digest;
  private final Recorder ofCallers = new Recorder(false);
  private final Recorder ofFamilies = new Recorder(true);
  private final Ledger callers;
  private final Ledger families;

  /**
   * @param onLock told of each lockout as it starts; must not block
   */
  public Lockout(LockoutRule rule, Clock clock, Digest digest, Consumer<Lock> onLock) {
    this.clock = clock;
    this.digest = digest;
    callers = new Ledger(rule, clock, digest, onLock, ofCallers);
    families = new Ledger(rule.forFamilies(), clock, digest, onLock, ofFamilies);
  }

  /** Changes the numbers; counts and lockouts stay. */
  public void setRule(LockoutRule rule) {
    callers.setRule(rule);
    families.setRule(rule.forFamilies());
  }

  /** Sets who is told of each change that is made here: under a lock, so it must not block. */
  public void setListener(@Nullable Consumer<Change> listener) {
    ofCallers.setListener(listener);
    ofFamilies.setListener(listener);
  }

  /** Makes a claim that holds nothing stand for the caller. */
  public void aim(Claim claim, Caller caller) {
    claim.own.aim(caller.high(), caller.low(), caller.origin(), digest);
    claim.resettable = caller.resettable();
    claim.hasFamily = caller.hasFamily();
    if (claim.hasFamily) {
      claim.family.aim(caller.familyHigh(), caller.familyLow(), null, digest);
    }
  }

  /**
   * Takes the claim's slots. Follow {@link #QUEUED} with {@link #await} or {@link #whenDecided}.
   */
  public long begin(Claim claim) {
    return proceed(claim, callers.acquire(claim.own, claim), /* familyAsked= */ false);
  }

  /** Blocks until a queued claim is decided. An interrupt refuses it, and stays set. */
  public long await(Claim claim) {
    long wait = QUEUED;
    while (wait == QUEUED) {
      CompletableFuture<Long> turn = Objects.requireNonNull(claim.turn);
      try {
        turn.get();
      } catch (InterruptedException | ExecutionException e) {
        Thread.currentThread().interrupt();
        callers.leaveLine(claim.own);
        families.leaveLine(claim.family);
      }
      wait = afterTurn(claim, turn.join());
    }
    return wait;
  }

  /**
   * The decision on a queued claim, without blocking.
   *
   * @param executor must not run tasks on the calling thread, which holds a ledger's lock
   */
  public CompletableFuture<Long> whenDecided(Claim claim, Executor executor) {
    return Objects.requireNonNull(claim.turn)
        .thenComposeAsync(
            answer -> {
              long wait = afterTurn(claim, answer);
              return wait == QUEUED
                  ? whenDecided(claim, executor)
                  : CompletableFuture.completedFuture(wait);
            },
            executor);
  }

  private long afterTurn(Claim claim, long wait) {
    claim.turn = null;
    return proceed(claim, wait, claim.awaitsFamily);
  }

  private long proceed(Claim claim, long waitSoFar, boolean familyAsked) {
    if (!claim.hasFamily) {
      return waitSoFar;
    }
    boolean askFamily = waitSoFar == 0 && !familyAsked;
    long wait = askFamily ? families.acquire(claim.family, claim) : waitSoFar;
    claim.awaitsFamily = askFamily && wait == QUEUED;
    if (wait <= 0) {
      return wait;
    }
    if (askFamily || familyAsked) {
      callers.settle(claim.own, Verdict.NEUTRAL, 0);
      return wait;
    }
    // Waiting as long as the refusal says must be enough.
    return Math.max(wait, families.lockedFor(claim.family));
  }

  /**
   * Records a verdict and gives back what the claim holds. It need not hold anything.
   *
   * @param account a right attempt clears only the failures that have its label
   */
  public void end(Claim claim, Verdict verdict, long account) {
    Verdict withoutReset = verdict == Verdict.RIGHT ? Verdict.NEUTRAL : verdict;
    if (claim.hasFamily) {
      families.settle(claim.family, withoutReset, account);
    }
    callers.settle(claim.own, claim.resettable ? verdict : withoutReset, account);
  }

  /** How long the claim's caller is locked out; takes no slot. */
  public long lockedFor(Claim claim) {
    long own = callers.lockedFor(claim.own);
    return claim.hasFamily ? Math.max(own, families.lockedFor(claim.family)) : own;
  }

  /** Forgets all that is counted against a caller or family, and tells whether it was locked. */
  public boolean unlock(CallerId caller) {
    ofCallers.unlock(caller, clock.nanos());
    Slot slot = slotOf(caller);
    CallerId family = caller.family();
    boolean wasLocked = callers.forget(slot);
    wasLocked |= families.forget(slot);
    return (family != null && unlock(family)) || wasLocked;
  }

  public void clear() {
    ofCallers.clear(clock.nanos());
    forgetAll(clock.nanos());
  }

  /** Applies a change that another copy of this lockout made, no later than now. */
  public void apply(Change change) {
    Slot slot = slotOf(change.caller());
    switch (change.kind()) {
      case CLEAR -> forgetAll(change.at());
      case UNLOCK -> {
        callers.apply(slot, change);
        families.apply(slot, change);
      }
      default -> (change.family() ? families : callers).apply(slot, change);
    }
  }

  private void forgetAll(long upTo) {
    callers.forgetAll(upTo);
    families.forgetAll(upTo);
  }

  private Slot slotOf(CallerId caller) {
    Slot slot = new Slot(false);
    slot.aim(caller.high(), caller.low(), caller.origin(), digest);
    return slot;
  }

  /** Ends overdue waits, takes back abandoned slots and prunes. Call it several times a second. */
  public void sweep() {
    callers.sweep();
    families.sweep();
  }

  public List<Lock> locks() {
    List<Lock> locks = new ArrayList<>();
    long now = clock.nanos();
    callers.forEachLocked(tally -> locks.add(tally.describeLock(now)));
    families.forEachLocked(tally -> locks.add(tally.describeLock(now)));
    return locks;
  }

  /** The changes that would start the live lockouts in another copy. */
  public List<Change> locksAsChanges() {
    List<Change> changes = new ArrayList<>();
    Recorder own = new Recorder(false);
    Recorder family = new Recorder(true);
    own.setListener(changes::add);
    family.setListener(changes::add);
    callers.forEachLocked(own::lock);
    families.forEachLocked(family::lock);
    return changes;
  }

  /** The entries of the fuller table; each of the two has the cap. */
  public int size() {
    return Math.max(callers.size(), families.size());
  }
}
