package dev.weir.limit;

import java.lang.invoke.VarHandle;
import java.util.function.Consumer;

/**
 * Counts failures for one kind of key: callers, or families. Its lock guards its table and its
 * {@link Turns}.
 *
 * <p>Two paths need no lock: a caller with no tally takes a cell in {@link Lanes}, and a locked
 * caller is refused from a volatile read. The first writes its cell and then looks for a tally,
 * while the locked path adds a tally and then counts cells, so at least one sees the other.
 */
final class Ledger {
  private final Clock clock;
  private final Consumer<Lock> onLock;
  private final Recorder recorder;

  private final TallyTable table;
  private final Turns turns;

  Ledger(LockoutRule rule, Clock clock, Digest digest, Consumer<Lock> onLock, Recorder recorder) {
    this.clock = clock;
    this.onLock = onLock;
    this.recorder = recorder;
    table = new TallyTable(digest, rule.maxEntries());
    turns = new Turns(table, rule);
  }

  void setRule(LockoutRule rule) {
    turns.setRule(rule);
  }

  /** Returns zero with the slot held, the wait of a refusal, or {@link Lockout#QUEUED}. */
  long acquire(Slot slot, Claim claim) {
    if (!slot.lingers && turns.takeCell(slot)) {
      return 0;
    }
    Tally tally = table.findOwn(slot);
    long lockedFor = tally != null && tally.hasLock() ? tally.lockedFor(clock.nanos()) : 0;
    return lockedFor > 0 ? lockedFor : acquireCounted(slot, claim);
  }

  private synchronized long acquireCounted(Slot slot, Claim claim) {
    return turns.acquire(slot, claim, clock.nanos());
  }

  /** Refuses the slot's attempt if it is still waiting. */
  synchronized void leaveLine(Slot slot) {
    turns.leaveLine(slot);
  }

  /** Records a verdict, and gives the slot back if it is held. */
  void settle(Slot slot, Verdict verdict, long account) {
    // A wrong attempt keeps its cell until it is counted, or another could slip in between.
    if (verdict != Verdict.WRONG && !slot.lingers && slot.tally == null) {
      turns.releaseCell(slot);
      if (!table.mayHold(slot)) {
        return;
      }
    }
    settleCounted(slot, verdict, account);
  }

  private synchronized void settleCounted(Slot slot, Verdict verdict, long account) {
    long now = clock.nanos();
    Tally tally = slot.tally;
    if (tally != null) {
      turns.release(tally, slot);
    } else {
      tally = verdict == Verdict.WRONG ? turns.open(slot, now) : table.find(slot);
      // Whoever takes the cell next must see the tally that was just added.
      VarHandle.releaseFence();
      turns.releaseCell(slot);
    }
    if (tally == null) {
      return;
    }
    boolean startsLockout = count(tally, slot, verdict, account, now);
    if (tally.line != null) {
      tally.line.noteVerdict(now);
    }
    turns.review(tally, now);
    if (startsLockout) {
      onLock.accept(tally.describeLock(now));
    }
  }

  private boolean count(Tally tally, Slot slot, Verdict verdict, long account, long now) {
    tally.age(now, turns.rule().windowNanos());
    if (verdict == Verdict.RIGHT && !tally.isShared() && tally.clearFailures(account, now)) {
      recorder.reset(slot, now, account);
    }
    if (verdict != Verdict.WRONG || tally.hasLock()) {
      return false;
    }
    boolean startsLockout = fail(tally, now, account);
    if (!startsLockout || tally.isShared()) {
      recorder.failure(slot, now, account);
    }
    return startsLockout;
  }

  /** Tells whether the failure starts a lockout. */
  private boolean fail(Tally tally, long at, long account) {
    LockoutRule current = turns.rule();
    tally.addFailure(at, account);
    if (tally.failures() < current.maxAttempts()) {
      return false;
    }
    tally.lock(tally.lastFailure(), current.lockoutNanos());
    recorder.lock(tally);
    return true;
  }

  /** Applies what happened elsewhere. Only a lockout that it completes here is recorded. */
  synchronized void apply(Slot slot, Change change) {
    long now = clock.nanos();
    long age = now - change.at();
    boolean failure = change.kind() == Change.Kind.FAILURE && age < turns.rule().windowNanos();
    boolean lock = change.kind() == Change.Kind.LOCK && age < change.amount();
    Tally tally = failure || lock ? turns.open(slot, now) : table.find(slot);
    if (tally == null) {
      return;
    }
    tally.age(now, turns.rule().windowNanos());
    if (failure && !tally.hasLock() && fail(tally, change.at(), change.label())) {
      onLock.accept(tally.describeLock(now));
    } else if (lock) {
      tally.lock(change.at(), change.amount());
    } else if (change.kind() == Change.Kind.UNLOCK) {
      tally.forget(change.at());
    } else if (change.kind() == Change.Kind.RESET && !tally.isShared()) {
      tally.clearFailures(change.label(), change.at());
    } else if (change.kind() == Change.Kind.LOCK && !tally.isShared()) {
      // It is over, but it used up the failures that led to it.
      tally.dropFailures(change.at());
    }
    turns.review(tally, now);
  }

  long lockedFor(Slot slot) {
    if (!table.mayHold(slot)) {
      return 0;
    }
    synchronized (this) {
      Tally tally = table.find(slot);
      return tally == null ? 0 : tally.lockedFor(clock.nanos());
    }
  }

  /** Forgets the caller's failures and lockout, and tells whether it was locked. */
  synchronized boolean forget(Slot slot) {
    Tally tally = table.find(slot);
    if (tally == null) {
      return false;
    }
    long now = clock.nanos();
    boolean wasLocked = tally.lockedFor(now) > 0;
    tally.forget();
    turns.review(tally, now);
    return wasLocked;
  }

  synchronized void forgetAll(long upTo) {
    long now = clock.nanos();
    table.forEach(
        tally -> {
          tally.forget(upTo);
          turns.review(tally, now);
        });
  }

  synchronized void sweep() {
    long now = clock.nanos();
    turns.sweep(now);
    table.prune(now, turns.rule().windowNanos());
  }

  synchronized void forEachLocked(Consumer<Tally> visitor) {
    long now = clock.nanos();
    table.forEach(
        tally -> {
          if (tally.lockedFor(now) > 0) {
            visitor.accept(tally);
          }
        });
  }

  synchronized int size() {
    return table.size();
  }
}
