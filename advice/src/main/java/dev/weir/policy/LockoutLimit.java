package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import dev.weir.limit.Fingerprints;
import dev.weir.limit.Lock;
import dev.weir.limit.Lockout;
import dev.weir.limit.LockoutRule;
import dev.weir.limit.Login;
import dev.weir.limit.Standing;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One scope of a lockout: who is exempt from it, and what its mode makes of a decision.
 *
 * <p>A gate calls {@link #identify}, {@link #describe} and {@link #begin}. From there on, {@link
 * #attempts} follows the attempt to its verdict.
 */
public final class LockoutLimit extends Limit {
  private final Lockout lockout;
  private final Attempts attempts;
  private final Fingerprints fingerprints;
  private final BooleanSupplier guards;
  private final Warnings log;
  private final ExemptFailures exemptFailures;
  private final LockoutMeter enforced = new LockoutMeter();
  private final LockoutMeter predicted = new LockoutMeter();
  private volatile LimitConfig.Lockout config;
  private volatile CallerResolver callers;

  LockoutLimit(
      int id, LimitConfig.Lockout config, String scope, CallerResolver callers, Services services) {
    super(
        id,
        config.name(),
        scope,
        new Meter(LockoutNotice.subject(config.name(), scope), "refuse", services.log()));
    this.config = config;
    this.callers = callers;
    guards = services.guards();
    log = services.log();
    fingerprints = services.fingerprints();
    lockout =
        new Lockout(
            ruleOf(config),
            services.clock(),
            services.digest(),
            services.threads(),
            this::announce);
    attempts = new Attempts(this, lockout, fingerprints, services.clock());
    exemptFailures = new ExemptFailures(services.clock(), log);
  }

  public Attempts attempts() {
    return attempts;
  }

  /** Starts an attempt afresh, as that of whoever the peer and headers name. */
  public void identify(
      Attempt attempt,
      Terms terms,
      @Nullable Object peer,
      HeaderReader headers,
      @Nullable Object request) {
    LimitConfig.Lockout current = config;
    boolean guarded = terms.hasCredential() && guards();
    callers.resolve(
        attempt.login.caller(), peer, headers, request, current.traits().browserOrigins(), guarded);
    reset(attempt, terms, current);
  }

  /** The same for a gate inside another, whose caller it has. */
  public void identifyAs(Attempt attempt, Terms terms, Attempt outer) {
    attempt.login.caller().copyFrom(outer.login.caller());
    reset(attempt, terms, config);
  }

  private void reset(Attempt attempt, Terms terms, LimitConfig.Lockout config) {
    Caller caller = attempt.login.caller();
    boolean exempt = caller.isDirectLocal() && config.exemptLoopback();
    attempt.reset(terms);
    attempt.counted = !(caller.isAllowed() && config.traits().allowable());
    attempt.login.reset(terms.hasCredential() && guards(), terms.guessable(), exempt);
  }

  /**
   * Says what is being tried. False for an empty name with an empty password, which is no attempt.
   *
   * @param account a string, null for none, or else an unreadable one
   */
  public boolean describe(Attempt attempt, @Nullable Object account, @Nullable Object credential) {
    Login login = attempt.login;
    if (account != null) {
      login.setAccount(account, lockout.labels());
      attempt.claimed = login.account();
    }
    if (credential == null) {
      return true;
    }
    login.setFingerprint(fingerprints.of(login, credential));
    return !("".equals(account) && Fingerprints.isEmpty(credential) && guards());
  }

  /** Returns zero, the wait of a refusal, or {@link Lockout#BUSY} for an attempt that must wait. */
  public long begin(Attempt attempt, boolean mayWait) {
    if (!attempt.counted) {
      attempt.login.consultNone();
      return meter.record(0, true);
    }
    long wait = lockout.begin(attempt.login);
    if (wait != Lockout.BUSY) {
      return decided(attempt, wait);
    }
    if (!mayWait) {
      return decided(attempt, Lockout.BUSY_WAIT_NANOS);
    }
    boolean enforcing = enforces();
    (enforcing ? enforced : predicted).waits.increment();
    return enforcing ? Lockout.BUSY : meter.record(0, false);
  }

  /** Blocks until an attempt that must wait is decided. */
  public long await(Attempt attempt) {
    return decided(attempt, lockout.await(attempt.login));
  }

  /** The same without blocking; it completes on a thread of the executor. */
  public CompletableFuture<Long> whenDecided(Attempt attempt, Executor executor) {
    // By its turn the attempt around it will be over, and its thread will have reused that.
    attempt.admittedFor = null;
    attempt.login.runInside(null);
    return lockout.queue(attempt.login).thenApplyAsync(wait -> decided(attempt, wait), executor);
  }

  /** Refuses an attempt that must wait, but cannot. */
  public long refuseBusy(Attempt attempt) {
    return decided(attempt, Lockout.BUSY_WAIT_NANOS);
  }

  private long decided(Attempt attempt, long wait) {
    // The mode may have been weakened while the attempt waited.
    boolean enforcing = enforces();
    if (wait != 0) {
      boolean busy = attempt.login.foundNoPermit();
      (enforcing ? enforced : predicted).refusal(busy ? null : attempt.login.stoppedBy());
      attempt.counted = busy && !enforcing;
      if (enforcing) {
        attempt.login.forgetSecrets();
      }
    }
    return meter.record(wait, enforcing);
  }

  public Refusal refusal(long wait) {
    return new Refusal(config.traits().error(), wait, "", "");
  }

  boolean guards() {
    return guards.getAsBoolean();
  }

  int maxAttempts() {
    return config.maxAttempts();
  }

  long windowNanos() {
    return nanos(config.windowMs());
  }

  void noteExemptFailure() {
    exemptFailures.add(config);
  }

  /** What the operator should mend, if exempt local requests fail as a proxy's clients would. */
  public @Nullable String warning() {
    return config.exemptLoopback() ? exemptFailures.warning() : null;
  }

  /** Whether {@code allow} lifts it for this caller. */
  public boolean isLifted(CallerId caller) {
    return config.traits().allowable() && callers.allows(caller);
  }

  public List<Lock> locks() {
    return lockout.locks();
  }

  /** Where a client that is not exempt stands, at an account or at none. */
  public Standing explain(CallerId caller, @Nullable String account) {
    Login login = new Login();
    login.caller().set(caller);
    login.reset(guards(), true, false);
    login.setAccount(account, lockout.labels());
    return lockout.standing(login);
  }

  /**
   * Frees a caller, its groups and their permits; tells whether a wait ended or a permit was out.
   */
  public boolean unlock(CallerId caller) {
    boolean endedWait = lockout.unlock(caller);
    return lockout.revokePermits(caller) || endedWait;
  }

  /** Frees an account and its familiar places; tells whether a wait ended. */
  public boolean unlockAccount(String name) {
    return lockout.unlockAccount(name);
  }

  /** The changes that would start the live waits in another process. */
  public List<Change> locksAsChanges() {
    return lockout.locksAsChanges();
  }

  /** The same for one part of the familiar places, counted from zero; null past the last. */
  public @Nullable List<Change> placesAsChanges(int part) {
    return lockout.placesAsChanges(part);
  }

  @Override
  public void share(@Nullable Journal journal) {
    lockout.setListener(journal == null ? null : change -> journal.record(this, change));
  }

  @Override
  public void labelWith(Digest shared) {
    lockout.labelWith(shared);
  }

  @Override
  public boolean apply(Change change) {
    return lockout.apply(change);
  }

  @Override
  public void clear() {
    lockout.clear();
  }

  @Override
  public LimitStatus status() {
    return status("lockout", lockout.size(), config.maxEntries());
  }

  @Override
  public boolean isDrained() {
    return super.isDrained() && lockout.waiting() == 0;
  }

  public LockoutFigures figures() {
    return new LockoutFigures(
        enforced.refusalsByRule(),
        predicted.refusalsByRule(),
        enforced.waits.sum(),
        predicted.waits.sum(),
        lockout.familiarAccounts());
  }

  @Override
  boolean isOfKind(LimitConfig other) {
    return other instanceof LimitConfig.Lockout;
  }

  @Override
  void adopt(LimitConfig other, CallerResolver resolver) {
    config = (LimitConfig.Lockout) other;
    callers = resolver;
    lockout.setRule(ruleOf(config));
  }

  @Override
  void sweep() {
    attempts.sweep();
    lockout.sweep();
  }

  private void announce(Lock lock) {
    meter.lockouts.increment();
    log.warn("{}", new LockoutNotice(name(), scope(), enforces(), lock));
  }

  private static LockoutRule ruleOf(LimitConfig.Lockout config) {
    return new LockoutRule(
        config.maxAttempts(),
        nanos(config.windowMs()),
        nanos(config.lockoutMs()),
        config.maxEntries());
  }
}
