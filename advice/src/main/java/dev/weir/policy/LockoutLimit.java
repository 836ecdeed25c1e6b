package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import dev.weir.limit.Lock;
import dev.weir.limit.Lockout;
import dev.weir.limit.LockoutRule;
import dev.weir.limit.Verdict;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One scope of a lockout: who is exempt from it, and what its mode makes of a decision. */
public final class LockoutLimit extends Limit {
  private final Lockout lockout;
  private final Warnings log;
  private final ExemptFailures exemptFailures;
  private final NamedAttempts namedAttempts = new NamedAttempts();
  private final PostponedCalls postponed = new PostponedCalls();

  /** The webhook throttle knows no browser origins and no {@code allow}. */
  private final boolean isHooks;

  private volatile LimitConfig.Lockout config;
  private volatile CallerResolver callers;
  private volatile Digest labels;

  LockoutLimit(
      int id, LimitConfig.Lockout config, String scope, CallerResolver callers, Services services) {
    super(
        id,
        config.name(),
        scope,
        new Meter(LockoutNotice.subject(config.name(), scope), "refuse", services.log()));
    this.config = config;
    this.callers = callers;
    labels = services.digest();
    log = services.log();
    isHooks = config.name().equals(LimitConfig.HOOKS);
    lockout = new Lockout(ruleOf(config), services.clock(), services.digest(), this::announce);
    exemptFailures = new ExemptFailures(services.clock(), log);
  }

  /**
   * Makes the attempt stand for whoever the peer and headers name.
   *
   * @param judged whether the gate will give a verdict of its own
   */
  public void identify(
      Attempt attempt,
      @Nullable Object peer,
      HeaderReader headers,
      @Nullable Object request,
      boolean judged) {
    Caller caller = attempt.caller;
    callers.resolve(caller, peer, headers, request, !isHooks);
    attempt.exempt = caller.isDirectLocal() && config.exemptLoopback();
    attempt.counted = isHooks || !caller.isAllowed();
    attempt.open(judged);
    lockout.aim(attempt.claim, caller);
  }

  /** An attempt of the same caller that holds no slot, and that no thread will reuse. */
  public Attempt copyOf(Attempt attempt) {
    Attempt copy = attempt.lingeringCopy();
    lockout.aim(copy.claim, copy.caller);
    return copy;
  }

  /** Labels the attempt with an account: a string, null for none, or else an unreadable one. */
  public void label(Attempt attempt, @Nullable Object account) {
    if (account != null) {
      attempt.account = labelOf(account);
    }
  }

  private long labelOf(@Nullable Object account) {
    if (account == null) {
      return Attempt.UNLABELLED;
    }
    return account instanceof String name ? labels.of(0, name) : Attempt.UNREADABLE;
  }

  /**
   * Notes the account of a gate inside the one that began the attempt, and returns its label for
   * {@link #endInside}. The outer gate's account prevails.
   */
  public long labelInside(Attempt attempt, @Nullable Object account) {
    long label = labelOf(account);
    attempt.borrow(label);
    return label;
  }

  /**
   * Frees a synchronous attempt's slot for an asynchronous one inside it, which may outlast it. The
   * outer verdict then counts only if the inner one has not.
   */
  public void handOver(Attempt outer, Attempt inner) {
    record(outer, Verdict.NEUTRAL);
    outer.handOver(inner);
  }

  /** Returns zero, the wait of a refusal, or {@link Lockout#QUEUED}. */
  public long begin(Attempt attempt) {
    if (attempt.exempt || !attempt.counted) {
      return meter.record(0, true);
    }
    if (enforces()) {
      if (attempt.lingers()) {
        attempt.claim.limitLine(postponed.longestLine());
      }
      long wait = lockout.begin(attempt.claim);
      return wait == Lockout.QUEUED ? wait : decided(attempt, wait);
    }
    long wait = lockout.lockedFor(attempt.claim);
    attempt.counted = wait == 0;
    return meter.record(wait, false);
  }

  /** Blocks until a queued attempt is decided. */
  public long await(Attempt attempt) {
    return decided(attempt, lockout.await(attempt.claim));
  }

  /** The decision on a queued attempt, on a thread of the executor. */
  public CompletableFuture<Long> whenDecided(Attempt attempt, Executor executor) {
    postponed.add();
    return lockout
        .whenDecided(attempt.claim, executor)
        .whenComplete((wait, failure) -> postponed.remove())
        .thenApply(wait -> decided(attempt, wait));
  }

  private long decided(Attempt attempt, long wait) {
    attempt.counted = wait == 0;
    // The mode may have been weakened while the attempt waited.
    return meter.record(wait, enforces());
  }

  /** The verdict of the gate that began the attempt. It counts unless another came first. */
  public void end(Attempt attempt, Verdict verdict) {
    record(attempt, attempt.close(verdict));
  }

  /** The verdict of a gate that runs inside the one that began the attempt. */
  public void endInside(Attempt attempt, Verdict verdict, long label) {
    record(attempt, attempt.noteInside(verdict, label));
  }

  /** A verdict that the host announces apart from its check. It always counts. */
  public void report(Attempt attempt, Verdict verdict, @Nullable Object account) {
    record(attempt, attempt.closeByReport(verdict, labelOf(account)));
  }

  private void record(Attempt attempt, @Nullable Verdict verdict) {
    if (verdict == null || !attempt.counted) {
      return;
    }
    if (!attempt.exempt) {
      boolean clearsNothing = verdict == Verdict.RIGHT && attempt.account == Attempt.UNREADABLE;
      lockout.end(attempt.claim, clearsNothing ? Verdict.NEUTRAL : verdict, attempt.account);
    } else if (verdict == Verdict.WRONG) {
      exemptFailures.add(config);
    }
  }

  /** Lets a report find the attempt through an object of the host's, for as long as that lives. */
  public void name(Attempt attempt, Object identity) {
    namedAttempts.add(identity, attempt);
  }

  public @Nullable Attempt named(Object identity) {
    return namedAttempts.get(identity);
  }

  public Refusal refusal(long wait) {
    return new Refusal(isHooks ? ErrorForm.HOOKS : ErrorForm.AUTH, wait, "", "");
  }

  public List<Lock> locks() {
    return lockout.locks();
  }

  /** Frees a caller, and its family; tells whether either was locked. */
  public boolean unlock(CallerId caller) {
    return lockout.unlock(caller);
  }

  /** The changes that would start the live lockouts in another process. */
  public List<Change> locksAsChanges() {
    return lockout.locksAsChanges();
  }

  @Override
  public void share(@Nullable Journal journal) {
    lockout.setListener(journal == null ? null : change -> journal.record(this, change));
  }

  @Override
  public void labelWith(Digest shared) {
    labels = shared;
  }

  @Override
  public boolean apply(Change change) {
    boolean fits = change.kind() != Change.Kind.SPEND;
    if (fits) {
      lockout.apply(change);
    }
    return fits;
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
    lockout.sweep();
    namedAttempts.sweep();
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
