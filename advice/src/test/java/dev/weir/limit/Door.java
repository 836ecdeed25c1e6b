package dev.weir.limit;

import static dev.weir.limit.ManualClock.SECOND;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import java.util.ArrayList;
import java.util.List;

/** A lockout with a clock, and short ways to make attempts at it. */
final class Door {
  static final CallerId A = CallerId.parse("203.0.113.7");
  static final CallerId B = CallerId.parse("198.51.100.9");
  static final long WINDOW = 60 * SECOND;
  static final long LOCKOUT = 300 * SECOND;
  static final Digest DIGEST = new Digest(1);

  final ManualClock clock;
  final List<Lock> announced = new ArrayList<>();
  final Lockout lockout;

  Door(int maxAttempts, int maxEntries) {
    this(rule(maxAttempts, maxEntries), new ManualClock(7 * SECOND));
  }

  Door(LockoutRule rule, ManualClock clock) {
    this.clock = clock;
    lockout = new Lockout(rule, clock, DIGEST, this::announce);
  }

  static LockoutRule rule(int maxAttempts, int maxEntries) {
    return new LockoutRule(maxAttempts, WINDOW, LOCKOUT, maxEntries);
  }

  /** An IPv4 address, which has no family. */
  static CallerId stranger(int number) {
    return new CallerId(A.high(), A.low() + 1 + number, null);
  }

  /** An address of one IPv6 /64. */
  static CallerId sibling(int number) {
    return new CallerId(0x2001_0db8_0000_0001L, number, null);
  }

  Claim claim(CallerId id, boolean lingers) {
    Caller caller = new Caller();
    caller.set(id);
    Claim claim = new Claim(lingers);
    lockout.aim(claim, caller);
    return claim;
  }

  /** Returns the wait, which is {@link Lockout#QUEUED} if no slot was free. */
  long attempt(CallerId id, Verdict verdict, long account) {
    Claim claim = claim(id, false);
    long wait = lockout.begin(claim);
    if (wait == 0) {
      lockout.end(claim, verdict, account);
    }
    return wait;
  }

  /** Waits its turn, and tells whether the credential was checked. */
  boolean patientAttempt(Claim claim, Verdict verdict) {
    long wait = lockout.begin(claim);
    boolean admitted = (wait == Lockout.QUEUED ? lockout.await(claim) : wait) == 0;
    if (admitted) {
      lockout.end(claim, verdict, 0);
    }
    return admitted;
  }

  /** Returns how many of the wrong attempts were checked. */
  int fail(CallerId id, int times) {
    int checked = 0;
    for (int i = 0; i < times; i++) {
      checked += attempt(id, Verdict.WRONG, 0) == 0 ? 1 : 0;
    }
    return checked;
  }

  /** Begins attempts and leaves them without a verdict, holding a slot or standing in line. */
  List<Claim> begin(CallerId id, int count, boolean lingers) {
    List<Claim> claims = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      claims.add(claim(id, lingers));
      lockout.begin(claims.get(i));
    }
    return claims;
  }

  long lockedFor(CallerId id) {
    return lockout.lockedFor(claim(id, false));
  }

  /** Counts the slots that the caller can take now, and gives them back. */
  int freeSlots(CallerId id) {
    Claim claim = claim(id, false);
    long wait = lockout.begin(claim);
    if (wait == Lockout.QUEUED) {
      Thread.currentThread().interrupt();
      lockout.await(claim);
      Thread.interrupted();
    }
    if (wait != 0) {
      return 0;
    }
    int others = freeSlots(id);
    lockout.end(claim, Verdict.NEUTRAL, 0);
    return others + 1;
  }

  void pass(long nanos) {
    clock.advance(nanos);
    lockout.sweep();
  }

  private synchronized void announce(Lock lock) {
    announced.add(lock);
  }
}
