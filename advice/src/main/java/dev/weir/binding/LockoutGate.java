package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.BindingConfig;
import dev.weir.config.ExpressionKey;
import dev.weir.limit.Lockout;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.Attempts;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Terms;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A lockout on a method that checks a credential. When no permit is free, its thread waits; or, if
 * the method can return before its verdict, the call is postponed.
 *
 * @param postponer null for a method whose thread waits
 */
record LockoutGate(
    Site site,
    LockoutLimit limit,
    Attempts attempts,
    Terms terms,
    HeaderReader headers,
    @Nullable Postponer postponer)
    implements Gate {

  static Layer link(Site site, LockoutLimit limit) {
    Headers headers = Headers.link(site);
    Terms terms = termsOf(site, site.endsLater() || site.has(ExpressionKey.ATTEMPT));
    boolean postpones = site.endsLater() || (terms.endsLater() && site.has(ExpressionKey.DEFER));
    Postponer postponer = postpones ? new Postponer(site) : null;
    Gate gate = new LockoutGate(site, limit, limit.attempts(), terms, headers.reader(), postponer);
    return GateLayer.link(site, limit, gate, headers);
  }

  static Terms termsOf(Site site, boolean endsLater) {
    BindingConfig config = site.binding.config();
    return new Terms(
        site.has(ExpressionKey.CREDENTIAL),
        config.guessable(),
        config.mayWait(),
        site.has(ExpressionKey.WRONG) || site.has(ExpressionKey.RIGHT),
        endsLater);
  }

  @Override
  public boolean keepsCall() {
    return terms.endsLater();
  }

  @Override
  public @Nullable Object enter(
      Frame frame,
      @Nullable Object address,
      @Nullable Object request,
      @Nullable Object account,
      @Nullable Object credential,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object identity,
      @Nullable Object @Nullable [] call) {
    Attempt own = frame.newAttempt(attempts);
    Attempt around = identify(own, frame, address, request);
    if (!limit.describe(own, account, credential)) {
      return null;
    }
    if (frame.doubtful) {
      own.doubt();
    }
    site.binding.noteLogin();
    Object name = identity == Site.FAILED ? null : identity;
    Attempt joined = around == null && name == null ? null : attempts.join(own, around, name);
    if (joined != null) {
      return run(frame, own, joined, name);
    }
    long wait = limit.begin(own, terms.mayWait());
    if (wait == Lockout.BUSY) {
      if (postponer != null) {
        return postpone(postponer, own, name, Objects.requireNonNull(call));
      }
      wait = limit.await(own);
    }
    return wait == 0 ? run(frame, own, attempts.admitted(own), name) : refuse(wait);
  }

  /** Returns the open attempt that the thread is in, if it is this caller's. */
  private @Nullable Attempt identify(
      Attempt own, Frame frame, @Nullable Object address, @Nullable Object request) {
    Frame outer = frame.stack.inside(limit);
    Attempt around = outer != null && outer.attempt().isOpen() ? outer.attempt() : null;
    if (outer != null && around != null && outer.site != site.id) {
      limit.identifyAs(own, terms, around);
      return around;
    }
    limit.identify(own, terms, address, headers, request);
    // The same gate with another caller is no inner step of that attempt.
    return around != null && own.hasCallerOf(around) ? around : null;
  }

  private Frame run(Frame frame, Attempt own, Attempt attempt, @Nullable Object name) {
    if (attempt != own) {
      frame.join(attempt);
    }
    if (name != null) {
      attempts.name(attempt, name);
    }
    frame.key = own.claimed();
    frame.site = site.id;
    frame.limit = limit.id();
    return frame;
  }

  private Object postpone(
      Postponer later, Attempt own, @Nullable Object name, @Nullable Object[] call) {
    Object standIn =
        later.postpone(
            this,
            call,
            executor -> limit.whenDecided(own, executor).thenApply(wait -> turn(own, name, wait)));
    return standIn == Site.FAILED
        ? refuse(limit.refuseBusy(own))
        : Optional.of(new StandIn(standIn));
  }

  private Postponer.Turn turn(Attempt own, @Nullable Object name, long wait) {
    if (wait != 0) {
      return new Postponer.Turn(frame -> refuse(wait), () -> {});
    }
    Attempt attempt = attempts.admitted(own);
    return new Postponer.Turn(
        frame -> {
          frame.join(attempt);
          return run(frame, own, attempt, name);
        },
        () -> attempts.end(attempt, own.claimed(), Verdict.NEUTRAL));
  }

  private Object refuse(long wait) {
    return Optional.of(limit.refusal(wait));
  }

  @Override
  public void exit(Frame frame, Verdict verdict) {
    attempts.end(frame.attempt(), frame.key, verdict);
  }

  @Override
  public void cancel(Frame frame) {
    attempts.cancel(frame.attempt());
  }
}
