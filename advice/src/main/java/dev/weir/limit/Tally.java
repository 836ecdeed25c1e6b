package dev.weir.limit;

import dev.weir.caller.CallerId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One caller's recent failures, lockout and attempts in flight. Its ledger's lock guards it. */
sealed class Tally {
  /** No real deadline takes this value: {@link #lock} steps over it. */
  private static final long UNLOCKED = Long.MIN_VALUE;

  private static final long[] NO_FAILURES = {};

  final long high;
  final long low;
  final @Nullable String origin;

  int inFlight;
  @Nullable WaitingLine line;

  // The links of TallyTable.
  volatile @Nullable Tally next;
  @Nullable Tally older;
  @Nullable Tally newer;

  /** Its {@link #failureRoom} when the table last looked. */
  int filedRoom;

  /** Volatile, so that a locked-out caller is refused without the ledger's lock. */
  private volatile long lockedUntil = UNLOCKED;

  private long lockedSince;

  /** Pairs of time and account, oldest first. */
  private long[] failures = NO_FAILURES;

  private int count;

  /** An overflow counter. It is a class, since a flag would add 8 bytes to every tally. */
  static final class Shared extends Tally {
    Shared(Slot slot) {
      super(slot);
    }
  }

  Tally(Slot slot) {
    high = slot.high;
    low = slot.low;
    origin = slot.origin;
  }

  /** Whether it stands for many callers, so that no success resets it. */
  boolean isShared() {
    return this instanceof Shared;
  }

  /** Whether a lockout was started and has not been cleared away; it may have run out. */
  boolean hasLock() {
    return lockedUntil != UNLOCKED;
  }

  long lockedFor(long now) {
    long until = lockedUntil;
    return until == UNLOCKED ? 0 : Math.max(0, until - now);
  }

  boolean isBusy() {
    return inFlight > 0 || line != null;
  }

  boolean isIdle() {
    return count == 0 && !hasLock() && !isBusy();
  }

  int failures() {
    return count;
  }

  /** How many failures it has memory for. */
  int failureRoom() {
    return failures.length / 2;
  }

  /** Forgets a lockout that has ended and the failures that have left the window. */
  void age(long now, long windowNanos) {
    if (hasLock() && lockedFor(now) == 0) {
      lockedUntil = UNLOCKED;
    }
    dropFailures(now - windowNanos);
  }

  void dropFailures(long upTo) {
    int expired = 0;
    while (expired < count && upTo - failures[2 * expired] >= 0) {
      expired++;
    }
    if (expired > 0) {
      count -= expired;
      System.arraycopy(failures, 2 * expired, failures, 0, 2 * count);
    }
  }

  /** A failure made elsewhere can arrive after later ones. */
  void addFailure(long at, long account) {
    if (2 * count == failures.length) {
      failures = Arrays.copyOf(failures, Math.max(2, 4 * count));
    }
    int place = count++;
    for (; place > 0 && failures[2 * place - 2] - at > 0; place--) {
      System.arraycopy(failures, 2 * place - 2, failures, 2 * place, 2);
    }
    failures[2 * place] = at;
    failures[2 * place + 1] = account;
  }

  void copyFailures(Tally other) {
    failures = other.failures.clone();
    count = other.count;
  }

  long lastFailure() {
    return failures[2 * count - 2];
  }

  /** Tells whether any was cleared. */
  boolean clearFailures(long account, long upTo) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (failures[2 * i + 1] != account || failures[2 * i] - upTo > 0) {
        System.arraycopy(failures, 2 * i, failures, 2 * kept++, 2);
      }
    }
    boolean cleared = kept < count;
    count = kept;
    return cleared;
  }

  /** Of two lockouts, the one that ends later stands. */
  void lock(long since, long nanos) {
    long until = since + nanos;
    if (hasLock() && lockedUntil - until >= 0) {
      return;
    }
    lockedSince = since;
    restart(until == UNLOCKED ? until + 1 : until);
  }

  void forget() {
    restart(UNLOCKED);
  }

  /** Forgets the failures and the lockout that date from no later than {@code upTo}. */
  void forget(long upTo) {
    dropFailures(upTo);
    if (upTo - lockedSince >= 0) {
      lockedUntil = UNLOCKED;
    }
  }

  private void restart(long until) {
    lockedUntil = until;
    failures = NO_FAILURES;
    count = 0;
  }

  Lock describeLock(long now) {
    return new Lock(isShared() ? null : new CallerId(high, low, origin), lockedFor(now));
  }

  Change lockAsChange(boolean family) {
    CallerId caller = new CallerId(high, low, origin);
    return new Change(Change.Kind.LOCK, lockedSince, caller, family, 0, lockedUntil - lockedSince);
  }
}
