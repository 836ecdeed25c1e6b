package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import dev.weir.limit.ManualClock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A lockout with a clock, and short ways to make attempts at it. */
final class Door {
  static final CallerId A = CallerId.parse("203.0.113.7");
  static final CallerId B = CallerId.parse("198.51.100.9");
  static final long WINDOW = 60 * SECOND;
  static final long LOCKOUT = 300 * SECOND;
  static final Digest DIGEST = new Digest(1);

  final ManualClock clock;
  final List<Wait> announced = new ArrayList<>();
  final List<String> suspectLogins = Collections.synchronizedList(new ArrayList<>());
  final Lockout lockout;

  Door(int maxAttempts, int maxEntries) {
    this(rule(maxAttempts, maxEntries), new ManualClock(7 * SECOND));
  }

  Door(Rules rule, ManualClock clock) {
    this(rule, clock, new HeapShare(Long.MAX_VALUE));
  }

  Door(Rules rule, ManualClock clock, HeapShare heap) {
    this.clock = clock;
    lockout =
        new Lockout(
            rule,
            clock,
            DIGEST,
            new Semaphore(Lockout.MOST_BLOCKED_THREADS),
            heap,
            this::announce,
            login -> suspectLogins.add(login.shownName(false)));
  }

  static Rules rule(int maxAttempts, int maxEntries) {
    return new Rules(maxAttempts, WINDOW, LOCKOUT, maxEntries);
  }

  /** An IPv4 address, which has no family. */
  static CallerId stranger(int number) {
    return new CallerId(A.high(), A.low() + 1 + number, null);
  }

  /** An address of one IPv6 /64. */
  static CallerId sibling(int number) {
    return new CallerId(0x2001_0db8_0000_0001L, number, null);
  }

  Wait lock(CallerId caller, long nanos) {
    return new Wait(Counter.BURST, caller, null, clock.nanos(), nanos, null);
  }

  Login login(CallerId id) {
    Login login = new Login(new Fingerprints(1, 2));
    login.caller().set(id);
    login.reset(false, true, false, false);
    return login;
  }

  /** Its verdict comes before its method returns, so it can be a lone check. */
  Login quick(CallerId id) {
    Login login = login(id);
    login.setCredential(null, true);
    return login;
  }

  /** Its credential is one that the host never sees, so each is a new guess. */
  Login guarded(CallerId id, String account) {
    Login login = login(id);
    login.reset(true, true, false, false);
    login.setAccount(account, DIGEST);
    login.setCredential(null, true);
    return login;
  }

  /** Returns the wait, which is {@link Lockout#BUSY} if no permit was free. */
  long attempt(CallerId id, Verdict verdict, long account) {
    Login login = login(id);
    long wait = lockout.begin(login);
    if (wait == 0) {
      lockout.end(login, verdict, account);
    }
    return wait;
  }

  /** Waits its turn, and tells whether the credential was checked. */
  boolean patientAttempt(Login login, Verdict verdict) {
    long wait = lockout.begin(login);
    boolean admitted = (wait == Lockout.BUSY ? lockout.await(login) : wait) == 0;
    if (admitted) {
      lockout.end(login, verdict, login.account());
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

  /** Begins attempts and leaves them without a verdict, each holding a permit if one is free. */
  List<Login> begin(CallerId id, int count) {
    List<Login> logins = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      logins.add(login(id));
      lockout.begin(logins.get(i));
    }
    return logins;
  }

  long lockedFor(CallerId id) {
    return lockout.controls.standing(login(id)).waits().stream()
        .mapToLong(Wait::remainingNanos)
        .max()
        .orElse(0);
  }

  /** Counts the permits that the caller can take now, and gives them back. */
  int freePermits(CallerId id) {
    Login login = login(id);
    long wait = lockout.begin(login);
    if (wait != 0) {
      return 0;
    }
    int others = freePermits(id);
    lockout.end(login, Verdict.NEUTRAL, 0);
    return others + 1;
  }

  /** The rows that have a permit out, the lone checks and the waiters. It changes none of them. */
  long unfinished() {
    Tables tables = lockout.tables;
    List<Row> rows = new ArrayList<>();
    tables.<Row>forEach(tables.all, Row.EMPTY, clock.nanos(), rows::add);
    return rows.stream().filter(Row::hasChecks).count()
        + tables.sum(lock -> lock.loneKey == 0 ? 0 : 1)
        + lockout.queued();
  }

  void pass(long nanos) {
    clock.advance(nanos);
    lockout.sweep();
  }

  private synchronized void announce(Wait lock) {
    announced.add(lock);
  }
}
