package dev.weir.policy;

import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import dev.weir.limit.lockout.Fingerprints;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Rules;
import dev.weir.limit.lockout.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One scope of a lockout: who is exempt from it, and what its mode makes of a decision.
 *
 * <p>A gate calls {@link #identify}, {@link #describe} and {@link #begin}. From there on, the
 * {@link Attempt} follows the login to its verdict. A {@link LockoutObserver} logs and counts what
 * happens, and operators go through {@link #admin}.
 */
public final class LockoutLimit extends Limit {
  final Lockout lockout;
  final LockoutObserver observer;
  final Watchlist watchlist;
  private final OpenAttempts openAttempts;
  private final Fingerprints fingerprints;
  private final BooleanSupplier guards;
  final ExemptFailures exemptFailures;
  final HostLocks hostLocks;
  final HashIds hashIds = new HashIds();
  volatile LimitConfig.Lockout config;
  private volatile CallerResolver callers;

  LockoutLimit(
      int id, LimitConfig.Lockout config, String scope, CallerResolver callers, Services services) {
    super(
        id,
        config,
        scope,
        new Meter(LockoutNotice.subject(config.name(), scope), "refuse", services.log()));
    this.config = config;
    this.callers = callers;
    guards = services.guards();
    watchlist = services.watchlist();
    observer = new LockoutObserver(this, services.log());
    fingerprints = services.fingerprints();
    lockout =
        new Lockout(
            rulesOf(config),
            services.clock(),
            services.digest(),
            services.threads(),
            services.heap(),
            observer::waitStarted,
            observer::suspectLogin);
    openAttempts = new OpenAttempts(services.clock());
    hostLocks = new HostLocks(services.log());
    exemptFailures = new ExemptFailures(services.clock(), services.log());
  }

  public OpenAttempts openAttempts() {
    return openAttempts;
  }

  public Attempt newAttempt() {
    return new Attempt(this, new Login(fingerprints));
  }

  /** Starts an attempt afresh, as that of whoever the peer and headers name. */
  public void identify(
      Attempt attempt,
      GateOptions options,
      @Nullable Object peer,
      HeaderReader headers,
      @Nullable Object request) {
    boolean guarded = options.hasCredential() && guards();
    callers.resolve(
        attempt.login.caller(), peer, headers, request, config.traits().browserOrigins(), guarded);
    attempt.reset(options, guarded);
  }

  /** The same for a gate inside another, whose caller it has. */
  public void identifyAs(Attempt attempt, GateOptions options, Attempt outer) {
    attempt.login.caller().copyFrom(outer.login.caller());
    attempt.reset(options, options.hasCredential() && guards());
  }

  /**
   * Says what is being tried. False for an empty name with an empty password, which is no attempt.
   *
   * @param account a string, null for none, or else an unreadable one
   */
  public boolean describe(Attempt attempt, @Nullable Object account, @Nullable Object credential) {
    Login login = attempt.login;
    if (account != null) {
      login.setAccount(account, lockout.hashes());
      attempt.claimed = login.account();
      if (login.caller().isAbsent()) {
        login.answerToAccountAlone();
      }
    }
    login.setCredential(credential, !attempt.options.endsLater());
    return !("".equals(account) && Fingerprints.isEmpty(credential) && guards());
  }

  /** Returns zero, the wait of a refusal, or {@link Lockout#BUSY} for an attempt that must wait. */
  public long begin(Attempt attempt, boolean mayWait) {
    long blocked = watchlist.waitOf(attempt.login.caller());
    if (!attempt.counted) {
      return decided(attempt, 0);
    } else if (blocked > 0) {
      return decided(attempt, blocked, LockoutObserver.BLOCKED);
    } else if (attempt.login.hasTooLongName()) {
      return decided(attempt, nanos(config.lockoutMs()), LockoutObserver.LONG_NAME);
    }
    long wait = lockout.begin(attempt.login);
    if (wait != Lockout.BUSY) {
      return decided(attempt, wait);
    } else if (!mayWait) {
      return refuseBusy(attempt);
    }
    boolean enforcing = enforces();
    observer.queued(enforcing);
    return enforcing ? Lockout.BUSY : decided(attempt, 0);
  }

  /** Blocks until an attempt that must wait is decided. */
  public long await(Attempt attempt) {
    return decided(attempt, lockout.await(attempt.login));
  }

  /** The same without blocking; it completes on a thread of the executor. */
  public CompletableFuture<Long> whenDecided(Attempt attempt, Executor executor) {
    // By its turn the attempt around it may be over, and have no permit to lend.
    attempt.login.runInside(null, lockout.hashes());
    return lockout.queue(attempt.login).thenApplyAsync(wait -> decided(attempt, wait), executor);
  }

  /** Refuses an attempt that must wait, but cannot. */
  public long refuseBusy(Attempt attempt) {
    return decided(attempt, Lockout.BUSY_WAIT_NANOS);
  }

  private long decided(Attempt attempt, long wait) {
    Counter refusedBy = wait == 0 ? null : attempt.login.refusedBy();
    return decided(attempt, wait, refusedBy == null ? LockoutObserver.BUSY : refusedBy.word());
  }

  /**
   * @param rule what refused it, if it has a wait
   */
  private long decided(Attempt attempt, long wait, String rule) {
    // The mode may have been weakened while the attempt waited.
    boolean enforcing = enforces();
    if (wait != 0) {
      observer.refused(attempt.login, rule, enforcing);
      attempt.counted = rule.equals(LockoutObserver.BUSY) && !enforcing;
    }
    if (wait == 0 || !enforcing) {
      attempt.open();
    } else {
      attempt.login.forgetSecrets();
    }
    return attempt.login.isLoneCheck() ? 0 : meter.record(wait, enforcing);
  }

  @Override
  long admitted() {
    return super.admitted() + lockout.loneChecks();
  }

  public Refusal refusal(long wait) {
    return new Refusal(config.traits().error(), wait, "", "");
  }

  boolean guards() {
    return guards.getAsBoolean();
  }

  /** What the operator should mend, if exempt local requests fail as a proxy's clients would. */
  public @Nullable String warning() {
    return config.exemptLoopback() ? exemptFailures.warning() : null;
  }

  /** Whether {@code allow} lifts it for this caller. */
  public boolean isLifted(CallerId caller) {
    return config.traits().allowable() && callers.allows(caller);
  }

  public List<Wait> waits() {
    return lockout.controls.waits();
  }

  public LockoutAdmin admin() {
    return new LockoutAdmin(this);
  }

  @Override
  public @Nullable List<Change> stateAsChanges(int part) {
    return lockout.republish(part);
  }

  @Override
  public void share(@Nullable Journal journal) {
    lockout.setListener(journal == null ? null : change -> journal.record(this, change));
  }

  @Override
  public void hashWith(Digest shared) {
    lockout.hashWith(shared);
  }

  @Override
  public boolean apply(Change change) {
    return lockout.receive(change);
  }

  @Override
  public void clear() {
    lockout.controls.clear();
  }

  @Override
  public LimitStatus status() {
    return status("lockout", lockout.size(), config.maxEntries());
  }

  @Override
  public boolean isDrained() {
    return lockout.queued() == 0;
  }

  public LockoutFigures figures() {
    return observer.figures();
  }

  @Override
  void adopt(LimitConfig other, CallerResolver resolver) {
    config = (LimitConfig.Lockout) other;
    callers = resolver;
    lockout.setRules(rulesOf(config));
  }

  @Override
  void drain() {
    super.drain();
    lockout.leaveHeapShare();
  }

  @Override
  void sweep() {
    openAttempts.sweep();
    lockout.sweep();
  }

  private static Rules rulesOf(LimitConfig.Lockout config) {
    return new Rules(
        config.maxAttempts(),
        nanos(config.windowMs()),
        nanos(config.lockoutMs()),
        config.maxEntries());
  }
}
