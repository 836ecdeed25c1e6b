package dev.weir.limit;

import dev.weir.limit.WaitingLine.Waiter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Counts failures and hands out slots for one kind of key: callers, or families.
 *
 * <p>A caller has {@code maxAttempts} slots less its recent failures, and an attempt holds one
 * until its verdict. So however attempts overlap, no more wrong ones are checked than the lockout
 * allows.
 *
 * <p>Two paths need no lock: a caller with no tally takes a cell in {@link Lanes}, and a locked
 * caller is refused from a volatile read. The first writes its cell and then looks for a tally,
 * while the locked path adds a tally and then counts cells, so at least one sees the other. The
 * same holds for giving a cell back and joining a waiting line.
 */
final class Ledger {
  private final Clock clock;
  private final Consumer<Lock> onLock;
  private final Recorder recorder;
  private final Lanes lanes = new Lanes();
  private final TallyTable table;
  private final Set<Tally> withLines = new LinkedHashSet<>();

  private final LingeringSlots lingering = new LingeringSlots();

  private volatile LockoutRule rule;

  Ledger(LockoutRule rule, Clock clock, Digest digest, Consumer<Lock> onLock, Recorder recorder) {
    this.rule = rule;
    this.clock = clock;
    this.onLock = onLock;
    this.recorder = recorder;
    table = new TallyTable(digest);
  }

  void setRule(LockoutRule rule) {
    this.rule = rule;
  }

  /** Returns zero with the slot held, the wait of a refusal, or {@link Lockout#QUEUED}. */
  long acquire(Slot slot, Claim claim) {
    if (!slot.lingers && !table.mayHold(slot) && takeCell(slot)) {
      return 0;
    }
    Tally tally = table.findOwn(slot);
    long lockedFor = tally != null && tally.hasLock() ? tally.lockedFor(clock.nanos()) : 0;
    return lockedFor > 0 ? lockedFor : acquireCounted(slot, claim);
  }

  private boolean takeCell(Slot slot) {
    int cell = lanes.claim(slot.hash, rule.maxAttempts());
    if (cell == Lanes.NONE) {
      return false;
    }
    if (table.mayHold(slot)) {
      lanes.release(cell);
      return false;
    }
    slot.cell = cell;
    return true;
  }

  private synchronized long acquireCounted(Slot slot, Claim claim) {
    long now = clock.nanos();
    Tally tally = open(slot, now);
    serveLine(tally, now);
    long wait = tally.lockedFor(now);
    if (wait == 0) {
      if (tally.line == null && hasFreeSlot(tally, slot)) {
        grant(tally, slot, now);
      } else {
        wait = joinLine(tally, slot, claim, now);
      }
    }
    table.file(tally);
    return wait;
  }

  private long joinLine(Tally tally, Slot slot, Claim claim, long now) {
    if ((tally.line == null ? 0 : tally.line.length()) >= claim.longestLine) {
      return Lockout.CROWDED_WAIT_NANOS;
    }
    if (tally.line == null) {
      tally.line = new WaitingLine(now);
      withLines.add(tally);
    }
    claim.turn = tally.line.join(slot, now);
    return Lockout.QUEUED;
  }

  /** Refuses the slot's attempt if it is still waiting. */
  synchronized void leaveLine(Slot slot) {
    for (Tally tally : withLines) {
      Objects.requireNonNull(tally.line).dismiss(slot);
    }
  }

  /** Records a verdict, and gives the slot back if it is held. */
  void settle(Slot slot, Verdict verdict, long account) {
    // A wrong attempt keeps its cell until it is counted, or another could slip in between.
    if (verdict != Verdict.WRONG && !slot.lingers && slot.tally == null) {
      releaseCell(slot);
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
      release(tally, slot);
    } else {
      tally = verdict == Verdict.WRONG ? open(slot, now) : table.find(slot);
      releaseCell(slot);
    }
    if (tally == null) {
      return;
    }
    boolean startsLockout = count(tally, slot, verdict, account, now);
    if (tally.line != null) {
      tally.line.noteVerdict(now);
    }
    review(tally, now);
    if (startsLockout) {
      onLock.accept(tally.describeLock(now));
    }
  }

  private boolean count(Tally tally, Slot slot, Verdict verdict, long account, long now) {
    tally.age(now, rule.windowNanos());
    if (verdict == Verdict.RIGHT && !tally.shared && tally.clearFailures(account, now)) {
      recorder.reset(slot, now, account);
    }
    if (verdict != Verdict.WRONG || tally.hasLock()) {
      return false;
    }
    boolean startsLockout = fail(tally, now, account);
    if (!startsLockout || tally.shared) {
      recorder.failure(slot, now, account);
    }
    return startsLockout;
  }

  /** Tells whether the failure starts a lockout. */
  private boolean fail(Tally tally, long at, long account) {
    LockoutRule current = rule;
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
    boolean failure = change.kind() == Change.Kind.FAILURE && age < rule.windowNanos();
    boolean lock = change.kind() == Change.Kind.LOCK && age < change.amount();
    Tally tally = failure || lock ? open(slot, now) : table.find(slot);
    if (tally == null) {
      return;
    }
    tally.age(now, rule.windowNanos());
    if (failure && !tally.hasLock() && fail(tally, change.at(), change.label())) {
      onLock.accept(tally.describeLock(now));
    } else if (lock) {
      tally.lock(change.at(), change.amount());
    } else if (change.kind() == Change.Kind.UNLOCK) {
      tally.forget(change.at());
    } else if (change.kind() == Change.Kind.RESET && !tally.shared) {
      tally.clearFailures(change.label(), change.at());
    } else if (change.kind() == Change.Kind.LOCK && !tally.shared) {
      // It is over, but it used up the failures that led to it.
      tally.dropFailures(change.at());
    }
    review(tally, now);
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
    return tally != null && forget(tally, clock.nanos());
  }

  synchronized void forgetAll(long upTo) {
    long now = clock.nanos();
    table.forEach(
        tally -> {
          tally.forget(upTo);
          review(tally, now);
        });
  }

  private boolean forget(Tally tally, long now) {
    boolean wasLocked = tally.lockedFor(now) > 0;
    tally.forget();
    review(tally, now);
    return wasLocked;
  }

  synchronized void sweep() {
    long now = clock.nanos();
    takeBackOverdue(now);
    for (Tally tally : List.copyOf(withLines)) {
      review(tally, now);
    }
    table.prune(now, rule.windowNanos());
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

  /** Attempts that never end must not crowd newcomers into the overflow counters. */
  private Tally open(Slot slot, long now) {
    takeBackOverdue(now);
    while (!table.makeRoom(slot, rule)) {
      Slot oldest = lingering.oldest();
      if (oldest == null || Objects.requireNonNull(oldest.tally).shared) {
        break;
      }
      takeBack(oldest, now);
    }
    return table.open(slot, now, rule);
  }

  private void takeBackOverdue(long now) {
    for (Slot slot; (slot = lingering.overdue(now, rule)) != null; ) {
      takeBack(slot, now);
    }
  }

  private void takeBack(Slot slot, long now) {
    Tally tally = Objects.requireNonNull(slot.tally);
    release(tally, slot);
    review(tally, now);
  }

  private void review(Tally tally, long now) {
    serveLine(tally, now);
    table.file(tally);
  }

  /** Answers waiters from the front until one has to go on waiting. */
  private void serveLine(Tally tally, long now) {
    tally.age(now, rule.windowNanos());
    WaitingLine line = tally.line;
    if (line == null) {
      return;
    }
    for (Waiter waiter = line.first(); waiter != null; waiter = line.first()) {
      if (tally.hasLock()) {
        waiter.turn().complete(tally.lockedFor(now));
      } else if (hasFreeSlot(tally, waiter.slot())) {
        grant(tally, waiter.slot(), now);
        waiter.turn().complete(0L);
      } else if (line.hasWaitedInVain(waiter, now)) {
        waiter.turn().complete(Lockout.CROWDED_WAIT_NANOS);
      } else {
        return;
      }
      line.removeFirst();
    }
    tally.line = null;
    withLines.remove(tally);
  }

  private boolean hasFreeSlot(Tally tally, Slot slot) {
    // A new rule can put maxAttempts below the count; one attempt must still get its verdict.
    int slots = Math.max(1, rule.maxAttempts() - tally.failures());
    return tally.inFlight + lanes.heldBy(slot.hash) < slots;
  }

  private void grant(Tally tally, Slot slot, long now) {
    tally.inFlight++;
    slot.tally = tally;
    if (slot.lingers) {
      lingering.add(slot, now);
    }
  }

  private void release(Tally tally, Slot slot) {
    tally.inFlight--;
    slot.tally = null;
    if (slot.lingers) {
      lingering.remove(slot);
    }
  }

  private void releaseCell(Slot slot) {
    if (slot.cell != Lanes.NONE) {
      lanes.release(slot.cell);
      slot.cell = Lanes.NONE;
    }
  }
}
