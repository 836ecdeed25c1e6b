package dev.weir.policy;

import dev.weir.limit.Abandonment;
import dev.weir.limit.Clock;
import dev.weir.limit.Fingerprints;
import dev.weir.limit.Lockout;
import dev.weir.limit.Login;
import dev.weir.limit.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Follows one scope's admitted attempts to their end: through nested gates, reports, cancellation
 * and silence. Whatever the way, an attempt's {@link Observations} are reduced and counted once.
 */
public final class Attempts {
  private final LockoutLimit limit;
  private final Lockout lockout;
  private final Fingerprints fingerprints;
  private final NamedAttempts named = new NamedAttempts();
  private final Leases leases;

  Attempts(LockoutLimit limit, Lockout lockout, Fingerprints fingerprints, Clock clock) {
    this.limit = limit;
    this.lockout = lockout;
    this.fingerprints = fingerprints;
    leases = new Leases(clock);
  }

  /**
   * Makes a gate part of the attempt around it, or of the one that its object names. Null if it is
   * to be admitted itself: then {@link #admitted} gives its attempt.
   */
  public @Nullable Attempt join(Attempt own, @Nullable Attempt around, @Nullable Object identity) {
    Attempt outer =
        around == null && identity != null ? named.findSame(identity, own.login) : around;
    if (outer == null) {
      return null;
    }
    synchronized (outer) {
      if (!outer.takesGate(own)) {
        return null;
      }
      boolean isNews = outer.login.lacks(own.login);
      if (outer.login.isGuardedApartFrom(own.login)
          || (isNews && outer.login.isGuarded() && outer.seen.verdict() == Verdict.WRONG)) {
        // A second account, or a second credential after a wrong one, is a second attempt.
        own.login.runInside(outer.login);
        return null;
      } else if (isNews) {
        // The guard must see each account and credential before it is checked.
        lockout.end(outer.login, Verdict.NEUTRAL, Login.NO_ACCOUNT);
        outer.login.mergeInto(own.login);
        own.admittedFor = outer;
        return null;
      } else if (!outer.addGate(own)) {
        return null;
      }
    }
    own.login.forgetSecrets();
    leaseIfShared(outer);
    return outer;
  }

  /** Returns the attempt that an admitted gate is part of. */
  public Attempt admitted(Attempt own) {
    Attempt outer = own.admittedFor;
    Attempt attempt = outer != null && handOver(own, outer) ? outer : own;
    if (attempt == own) {
      own.open();
    }
    leaseIfShared(attempt);
    return attempt;
  }

  private static boolean handOver(Attempt own, Attempt outer) {
    own.admittedFor = null;
    synchronized (outer) {
      if (!outer.addGate(own)) {
        return false;
      }
      Login spare = outer.login;
      outer.login = own.login;
      outer.counted = own.counted;
      own.login = spare;
      spare.forgetSecrets();
      return true;
    }
  }

  private void leaseIfShared(Attempt attempt) {
    if (attempt.isShared()) {
      Attempt pushedOut = leases.start(attempt, limit.windowNanos(), limit.maxAttempts());
      if (pushedOut != null) {
        abandon(pushedOut, false);
      }
    }
  }

  /** Lets reports find the attempt through an object of the host's, for as long as that lives. */
  public void name(Attempt attempt, Object identity) {
    named.add(identity, attempt);
  }

  /**
   * Takes the verdict of one of the attempt's gates.
   *
   * @param label that gate's own {@link Attempt#claimed}
   */
  public void end(Attempt attempt, long label, Verdict verdict) {
    if (!attempt.isShared()) {
      endGate(attempt, label, verdict);
      return;
    }
    synchronized (attempt) {
      endGate(attempt, label, verdict);
    }
  }

  private void endGate(Attempt attempt, long label, Verdict verdict) {
    if (attempt.endGate(label, verdict)) {
      count(attempt, attempt.login);
    }
  }

  /** The client has gone, so the verdict may never come. */
  public void cancel(Attempt attempt) {
    synchronized (attempt) {
      if (!attempt.wasAbandoned) {
        leases.shorten(attempt);
      }
    }
  }

  /**
   * The attempt that a report's object names, for that report alone.
   *
   * @param orLast whether an attempt that is over will do. Its object may have gone back to a pool.
   */
  public @Nullable Attempt take(Object identity, @Nullable Object account, boolean orLast) {
    return named.take(identity, Login.labelOf(account, lockout.labels()), orLast);
  }

  /**
   * An attempt of the same caller and account that holds no permit, and that no thread will reuse.
   */
  public Attempt copyOf(Attempt attempt) {
    Attempt copy = new Attempt();
    copy.login = attempt.login.copy();
    copy.counted = attempt.counted;
    copy.claimed = attempt.seen.account(attempt.claimed);
    lockout.planReported(copy.login);
    copy.open();
    return copy;
  }

  /** A verdict that the host announces apart from its check. It ends the attempt, and counts. */
  public void report(
      Attempt attempt, Verdict verdict, @Nullable Object account, @Nullable Object credential) {
    if (!attempt.isShared() && attempt.isOpen()) {
      reportLocked(attempt, verdict, account, credential);
      return;
    }
    synchronized (attempt) {
      reportLocked(attempt, verdict, account, credential);
    }
  }

  private void reportLocked(
      Attempt attempt, Verdict verdict, @Nullable Object account, @Nullable Object credential) {
    long label = Login.labelOf(account, lockout.labels());
    boolean wasOpen = attempt.close();
    if (!wasOpen) {
      // The account of an attempt that is over says nothing of who has succeeded now.
      long before = attempt.seen.account(attempt.claimed);
      boolean stale = verdict == Verdict.RIGHT && before != Login.NO_ACCOUNT;
      attempt.claimed = stale ? Login.UNREADABLE : before;
      attempt.seen.clear();
    }
    attempt.seen.add(label == Login.NO_ACCOUNT ? attempt.claimed : label, verdict);
    Login admitted = attempt.login;
    boolean tellsMore =
        (label != Login.NO_ACCOUNT && label != admitted.account())
            || (credential != null && admitted.fingerprint() == Login.NO_FINGERPRINT);
    // A guess must count where the next one will be admitted.
    boolean countsAsAdmitted =
        attempt.seen.verdict() == Verdict.WRONG && admitted.account() != Login.NO_ACCOUNT;
    boolean anew = !wasOpen || (tellsMore && !countsAsAdmitted);
    count(attempt, anew ? reported(admitted, account, credential) : admitted);
  }

  /** The keys of what a report says was tried, which its gate did not know. */
  private Login reported(Login admitted, @Nullable Object account, @Nullable Object credential) {
    Login login = admitted.copy();
    if (credential != null && limit.guards()) {
      login.guard();
    }
    if (account != null) {
      login.setAccount(account, lockout.labels());
    }
    login.setFingerprint(fingerprints.of(login, credential));
    lockout.planReported(login);
    return login;
  }

  /** Ends an attempt whose gate was cut short. What cannot be seen must not be a free guess. */
  public void endUnseen(Attempt attempt) {
    if (attempt.close()) {
      attempt.seen.add(attempt.claimed, Verdict.WRONG);
      count(attempt, attempt.login);
    }
  }

  private void count(Attempt attempt, Login login) {
    Verdict verdict = attempt.counted ? attempt.seen.verdict() : Verdict.NEUTRAL;
    if (verdict == Verdict.WRONG && attempt.hasFailed) {
      verdict = Verdict.NEUTRAL;
    }
    attempt.hasFailed = false;
    lockout.end(login, verdict, attempt.seen.account(attempt.claimed));
    if (login != attempt.login) {
      lockout.end(attempt.login, Verdict.NEUTRAL, Login.NO_ACCOUNT);
    }
    attempt.login.forgetSecrets();
    if (attempt.isShared()) {
      leases.end(attempt);
    }
    if (verdict == Verdict.WRONG && login.isExempt()) {
      limit.noteExemptFailure();
    }
  }

  /** Takes an attempt's permits back. It stays open, so that a late verdict still counts. */
  private void abandon(Attempt attempt, boolean mayHold) {
    synchronized (attempt) {
      if (!attempt.isOpen()) {
        return;
      }
      boolean judge = attempt.counted && !attempt.hasFailed;
      Verdict soFar = attempt.seen.verdict();
      Abandonment fate =
          judge && soFar == Verdict.NEUTRAL && !attempt.wasAbandoned
              ? lockout.abandon(attempt.login)
              : Abandonment.EXCUSED;
      attempt.wasAbandoned = true;
      if (fate == Abandonment.HELD && mayHold) {
        leases.extend(attempt, limit.windowNanos());
        return;
      }
      boolean wrong = judge && (soFar == Verdict.WRONG || fate == Abandonment.GUESS);
      attempt.hasFailed |= wrong;
      long account = attempt.seen.account(attempt.claimed);
      lockout.end(attempt.login, wrong ? Verdict.WRONG : Verdict.NEUTRAL, account);
    }
  }

  void sweep() {
    leases.takeOverdue().forEach(attempt -> abandon(attempt, true));
    named.sweep();
  }
}
