package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.config.LimitConfig;
import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One try at a credential, from its first gate to its verdict. It ends when the last of its gates
 * does, or at a report, and is counted once.
 *
 * <p>A gate inside another joins its attempt, unless it tries another account or credential. Then
 * it is an attempt of its own. Its failure is counted at once, and not again by the outer one. Its
 * success is counted when the outer one ends, unless that ends wrong, as at a second factor.
 *
 * <p>A thread reuses an attempt that no other thread can reach. One that is shared is guarded by
 * its own lock, which is taken before that of the attempt around it.
 */
public final class Attempt {
  /** Where an attempt has begun. */
  public enum Origin {
    GATE,
    /** An entry of {@code logins}. */
    ROUTE,
    /** A {@link Search}. */
    HASH
  }

  private enum Stage {
    /** It has not been admitted yet, or has been counted. */
    CLOSED,
    OPEN,
    /** Its lease has run out, and a late verdict still counts. */
    OVERDUE
  }

  /** Where a failure has been counted before its own verdict, which must not count it again. */
  private enum EarlyFailure {
    NONE,
    OF_INNER_ATTEMPT,
    AT_END_OF_LEASE
  }

  final LockoutLimit limit;
  final Login login;

  /** The hash of the account that its first gate named. */
  long claimed;

  /** Whether its verdicts count. They do not for an allowed caller or in a would-be lockout. */
  boolean counted;

  /** Those of its first gate. */
  GateOptions options = GateOptions.NONE;

  private final Lockout lockout;
  private volatile Origin origin = Origin.GATE;
  private final Outcome outcome = new Outcome();
  private Stage stage = Stage.CLOSED;
  private EarlyFailure earlyFailure = EarlyFailure.NONE;
  private boolean shared;
  private int gates;
  private @Nullable Attempt outer;
  private @Nullable List<Login> rightInside;

  Attempt(LockoutLimit limit, Login login) {
    this.limit = limit;
    this.login = login;
    lockout = limit.lockout;
  }

  /** Starts afresh, once its login has its caller. */
  void reset(GateOptions options, boolean guarded) {
    LimitConfig.Lockout config = limit.config;
    Caller caller = login.caller();
    boolean exempt = caller.isDirectLocal() && config.exemptLoopback();
    login.reset(guarded, options.guessable(), options.code(), exempt);
    counted = !(caller.isAllowed() && config.traits().allowable());
    outcome.clear();
    claimed = Login.NO_ACCOUNT;
    outer = null;
    earlyFailure = EarlyFailure.NONE;
    this.options = options;
    shared = options.endsLater();
  }

  public LockoutLimit limit() {
    return limit;
  }

  /** Whether its thread can use it for the next attempt at this limit. */
  public boolean isReusableFor(LockoutLimit other) {
    if (!shared && isOpen()) {
      // A stack overflow cut its gate short. What cannot be seen must not be a free guess.
      report(Verdict.WRONG, null, null);
    }
    return !shared && other == limit;
  }

  /** Whether it still awaits its verdict. */
  public boolean isOpen() {
    if (!shared) {
      return stage != Stage.CLOSED;
    }
    synchronized (this) {
      return stage != Stage.CLOSED;
    }
  }

  public Origin origin() {
    return origin;
  }

  public void setOrigin(Origin origin) {
    this.origin = origin;
  }

  /** The account for the verdict of the gate that described it. */
  public long claimed() {
    return claimed;
  }

  long hashOf(@Nullable Object account) {
    return login.hashOf(account, lockout.hashes());
  }

  /** From now on, its success clears nothing unless a report names the account. */
  public void doubt() {
    claimed = Login.UNREADABLE_ACCOUNT;
  }

  /** Whether it would gain by a browser, as a token or an unguarded login would not. */
  public boolean mayHaveBrowser() {
    return options.hasCredential() && options.guessable() && limit.guards();
  }

  /** Names the browser that it comes from. This follows {@link LockoutLimit#identify}. */
  public void comesFrom(Browser browser) {
    login.setBrowser(browser, lockout.hashes());
  }

  /**
   * For a request that its host may read in another way than Weir. It is a stranger's at its
   * account, is never a repeat, and its success changes nothing. This comes before it begins.
   */
  public void markAmbiguous() {
    login.markAmbiguous();
  }

  public boolean hasCallerOf(Attempt other) {
    return login.caller().high() == other.login.caller().high()
        && login.caller().low() == other.login.caller().low();
  }

  /** Makes an inner gate part of this attempt, or returns false if it is to be admitted itself. */
  public synchronized boolean join(Attempt inner) {
    // A thread that starts many checks and goes on must not have them count as one.
    if (!isOpen() || (inner.options.endsLater() && shared && !options.endsLater())) {
      return false;
    }
    shared |= inner.options.endsLater();
    if (inner.login.differsFrom(login)) {
      inner.outer = this;
      inner.login.runInside(login, lockout.hashes());
      if (inner.claimed == Login.NO_ACCOUNT) {
        inner.claimed = claimed == Login.UNREADABLE_ACCOUNT ? claimed : inner.login.account();
      }
      return false;
    }
    gates++;
    outcome.add(inner.claimed, Verdict.NEUTRAL);
    login.learnTokenFrom(inner.login);
    inner.login.forgetSecrets();
    return true;
  }

  /** Its first gate has been admitted. */
  void open() {
    stage = Stage.OPEN;
    gates = 1;
    lease();
  }

  /** Follows {@link #join}, since the verdict of a shared attempt may not come. */
  public void lease() {
    if (shared) {
      limit.openAttempts().lease(this);
    }
  }

  /**
   * Takes the verdict of one of its gates.
   *
   * @param account that gate's own {@link #claimed}
   */
  public void end(long account, Verdict verdict) {
    if (!shared) {
      endGate(account, verdict);
      return;
    }
    synchronized (this) {
      endGate(account, verdict);
    }
  }

  private void endGate(long account, Verdict verdict) {
    if (isOpen()) {
      outcome.add(account, verdict);
      // A first gate with no verdict of its own may go on to serve the whole request.
      if (--gates == 0 || (!options.judges() && verdict != Verdict.NEUTRAL)) {
        count(login);
      }
    }
  }

  /** A verdict that the host announces apart from its check. It ends the attempt, and counts. */
  public synchronized void report(
      Verdict verdict, @Nullable Object account, @Nullable Object credential) {
    long named = hashOf(account);
    if (!isOpen()) {
      // The account of an attempt that is over says nothing of who has succeeded now.
      long before = outcome.account(claimed);
      boolean stale = verdict == Verdict.RIGHT && before != Login.NO_ACCOUNT;
      claimed = stale ? Login.UNREADABLE_ACCOUNT : before;
      outcome.clear();
    }
    outcome.add(named == Login.NO_ACCOUNT ? claimed : named, verdict);
    boolean tellsMore =
        (named != Login.NO_ACCOUNT && named != login.account())
            || (credential != null && !login.hasCredential());
    // A guess must count where the next one will be admitted.
    boolean countsAsAdmitted =
        outcome.verdict() == Verdict.WRONG && login.account() != Login.NO_ACCOUNT;
    // A reported failure may be a second factor's, and so another than that of an inner attempt.
    if (earlyFailure == EarlyFailure.OF_INNER_ATTEMPT) {
      earlyFailure = EarlyFailure.NONE;
    }
    if (isOpen() && (!tellsMore || countsAsAdmitted)) {
      count(login);
      return;
    }
    Login reported = login.copy(credential != null && limit.guards(), lockout.hashes());
    if (account != null) {
      reported.setAccount(account, lockout.hashes());
    }
    reported.setCredential(credential, false);
    count(reported);
  }

  /** This attempt if it is shared, or else one like it that no thread will reuse. */
  public Attempt forLaterReport() {
    if (shared) {
      return this;
    }
    Attempt copy = new Attempt(limit, login.copy(false, lockout.hashes()));
    copy.counted = counted;
    copy.claimed = outcome.account(claimed);
    return copy;
  }

  private void count(Login tried) {
    stage = Stage.CLOSED;
    Verdict found = counted ? outcome.verdict() : Verdict.NEUTRAL;
    long account = outcome.account(claimed);
    if (found == Verdict.WRONG && earlyFailure != EarlyFailure.NONE) {
      lockout.end(login, Verdict.NEUTRAL, account);
    } else if (found == Verdict.RIGHT && outer != null) {
      outer.takeSuccessOf(this, tried, account);
    } else {
      record(tried, found, account);
    }
    earlyFailure = EarlyFailure.NONE;
    login.forgetSecrets();
    if (shared) {
      limit.openAttempts().end(this);
    }
    if (rightInside != null && found != Verdict.WRONG) {
      rightInside.forEach(inner -> lockout.report(inner, Verdict.RIGHT, inner.account()));
    }
    rightInside = null;
    if (outer != null && found != Verdict.NEUTRAL) {
      outer.innerEnded(found);
    }
    outer = null;
  }

  /** Gives the verdict to the lockout and to the figures, and the permit back. */
  private void record(Login tried, Verdict verdict, long account) {
    boolean lockoutHasFigure = verdict == Verdict.RIGHT && tried.isLoneCheck();
    if (tried != login) {
      lockout.report(tried, verdict, account);
    }
    lockout.end(login, tried == login ? verdict : Verdict.NEUTRAL, account);
    if (!lockoutHasFigure) {
      limit.observer.verdict(outcome.verdict(), tried.isFamiliar());
    }
    if (verdict == Verdict.WRONG && login.isExempt() && !login.caller().isAbsent()) {
      limit.exemptFailures.add(limit.config);
    }
  }

  /** Keeps an inner attempt's success until this one ends, unless this one is over already. */
  private synchronized void takeSuccessOf(Attempt inner, Login tried, long account) {
    if (!isOpen()) {
      inner.record(tried, Verdict.RIGHT, account);
      return;
    }
    if (account == tried.account()) {
      rightInside = rightInside != null ? rightInside : new ArrayList<>(1);
      rightInside.add(tried.copy(false, lockout.hashes()));
    }
    lockout.end(inner.login, Verdict.NEUTRAL, account);
  }

  private synchronized void innerEnded(Verdict verdict) {
    if (!isOpen()) {
      return;
    }
    if (verdict == Verdict.WRONG && earlyFailure == EarlyFailure.NONE) {
      earlyFailure = EarlyFailure.OF_INNER_ATTEMPT;
    }
    if (!options.judges() && !options.endsLater()) {
      count(login);
    }
  }

  /** Gives its permit back before its verdict, which is sure to come. */
  synchronized void release() {
    if (isOpen()) {
      limit.openAttempts().end(this);
      lockout.end(login, Verdict.NEUTRAL, claimed);
    }
  }

  /** The client has gone, so the verdict may never come. */
  public synchronized void cancel() {
    if (stage == Stage.OPEN) {
      limit.openAttempts().shorten(this);
    }
  }

  /**
   * Takes its permit back. It stays open, so that a late verdict still counts.
   *
   * @return false if it keeps its permit for now, which it may only if {@code mayKeep}
   */
  synchronized boolean abandon(boolean mayKeep) {
    if (!isOpen()) {
      return true;
    }
    boolean mayFail = counted && earlyFailure == EarlyFailure.NONE;
    Verdict verdict = mayFail ? outcome.verdict() : Verdict.NEUTRAL;
    if (mayFail && verdict == Verdict.NEUTRAL && stage == Stage.OPEN) {
      verdict = lockout.abandon(login);
    }
    stage = Stage.OVERDUE;
    if (verdict == null && mayKeep) {
      return false;
    }
    boolean wrong = verdict == Verdict.WRONG;
    if (wrong) {
      earlyFailure = EarlyFailure.AT_END_OF_LEASE;
      limit.observer.verdict(Verdict.WRONG, login.isFamiliar());
    }
    lockout.end(login, wrong ? Verdict.WRONG : Verdict.NEUTRAL, outcome.account(claimed));
    return true;
  }
}
