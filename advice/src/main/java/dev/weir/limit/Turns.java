package dev.weir.limit;

import dev.weir.limit.WaitingLine.Waiter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Hands out one ledger's slots, and keeps those who must wait for one in line.
 *
 * <p>A caller has {@code maxAttempts} slots less its recent failures, and an attempt holds one
 * until its verdict. So however attempts overlap, no more wrong ones are checked than the lockout
 * allows. The ledger's lock guards all but the rule and the cells.
 */
final class Turns {
  private final TallyTable table;
  private final Lanes lanes = new Lanes();
  private final Set<Tally> withLines = new LinkedHashSet<>();
  private final LingeringSlots lingering = new LingeringSlots();
  private volatile LockoutRule rule;

  Turns(TallyTable table, LockoutRule rule) {
    this.table = table;
    this.rule = rule;
  }

  LockoutRule rule() {
    return rule;
  }

  void setRule(LockoutRule rule) {
    this.rule = rule;
  }

  /** The slot of a caller that has no tally. */
  boolean takeCell(Slot slot) {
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

  void releaseCell(Slot slot) {
    if (slot.cell != Lanes.NONE) {
      lanes.release(slot.cell);
      slot.cell = Lanes.NONE;
    }
  }

  /** Returns zero with the slot held, the wait of a refusal, or {@link Lockout#QUEUED}. */
  long acquire(Slot slot, Claim claim, long now) {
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

  void leaveLine(Slot slot) {
    for (Tally tally : withLines) {
      Objects.requireNonNull(tally.line).dismiss(slot);
    }
  }

  void sweep(long now) {
    takeBackOverdue(now);
    for (Tally tally : List.copyOf(withLines)) {
      review(tally, now);
    }
  }

  /** The caller's tally. Attempts that never end must not crowd it into an overflow counter. */
  Tally open(Slot slot, long now) {
    takeBackOverdue(now);
    while (!table.makeRoom(slot, rule)) {
      Slot oldest = lingering.oldest();
      if (oldest == null || Objects.requireNonNull(oldest.tally).isShared()) {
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

  /** Follows every change to a tally. */
  void review(Tally tally, long now) {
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

  void release(Tally tally, Slot slot) {
    tally.inFlight--;
    slot.tally = null;
    if (slot.lingers) {
      lingering.remove(slot);
    }
  }
}
