package dev.weir.binding;

import static dev.weir.config.ExpressionKey.ACCOUNT;
import static dev.weir.config.ExpressionKey.ADDRESS;
import static dev.weir.config.ExpressionKey.ATTEMPT;
import static dev.weir.config.ExpressionKey.BROWSER;
import static dev.weir.config.ExpressionKey.CREDENTIAL;
import static dev.weir.config.ExpressionKey.HEADER;

import dev.weir.caller.HeaderReader;
import dev.weir.config.BindingConfig;
import dev.weir.config.ExpressionKey;
import dev.weir.http.DeviceCookies;
import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.GateOptions;
import dev.weir.policy.LockoutLimit;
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
    JoinPoint point,
    LockoutLimit limit,
    GateOptions options,
    HeaderReader headers,
    @Nullable Postponer postponer)
    implements Gate {

  static Layer link(JoinPoint point, LockoutLimit limit) {
    Headers headers = Headers.link(point);
    GateOptions options = optionsOf(point, point.endsLater() || point.has(ExpressionKey.ATTEMPT));
    boolean postpones =
        point.endsLater() || (options.endsLater() && point.has(ExpressionKey.DEFER));
    Postponer postponer = postpones ? new Postponer(point) : null;
    Gate gate = new LockoutGate(point, limit, options, headers.reader(), postponer);
    return GateLayer.link(point, limit, gate, headers);
  }

  static GateOptions optionsOf(JoinPoint point, boolean endsLater) {
    BindingConfig config = point.binding.config();
    return new GateOptions(
        point.has(ExpressionKey.CREDENTIAL) || config.code(),
        config.guessable(),
        config.code(),
        config.mayWait(),
        point.has(ExpressionKey.WRONG) || point.has(ExpressionKey.RIGHT),
        endsLater);
  }

  @Override
  public boolean keepsCall() {
    return options.endsLater();
  }

  public @Nullable Object enter(
      Frame frame,
      @Given(ADDRESS) @Nullable Object address,
      @Given(HEADER) @Nullable Object request,
      @Given(ACCOUNT) @Nullable Object account,
      @Given(CREDENTIAL) @Nullable Object credential,
      @Given(BROWSER) @Nullable Object browser,
      @Given(ATTEMPT) @Nullable Object attempt,
      @Nullable Object @Nullable [] call) {
    Attempt own = frame.newAttempt(limit);
    Attempt around = identify(own, frame, address, request);
    if (!limit.describe(own, account, credential)) {
      return null;
    }
    if (browser instanceof Browser known) {
      own.comesFrom(known);
    } else if (browser instanceof DeviceCookies.Visit visit
        && (around == null || !around.mayHaveBrowser())) {
      visit.identify(own, headers, request);
    }
    if (frame.doubtful) {
      own.doubt();
    }
    point.binding.noteLogin();
    Object name = attempt == JoinPoint.FAILED ? null : attempt;
    if (around == null && name != null) {
      around = limit.openAttempts().findSame(name, own);
    }
    if (around != null && around.join(own)) {
      around.lease();
      return run(frame, own, around, name);
    }
    long wait = limit.begin(own, options.mayWait());
    if (wait == Lockout.BUSY) {
      if (postponer != null) {
        return postpone(postponer, own, name, Objects.requireNonNull(call));
      }
      wait = limit.await(own);
    }
    return wait == 0 ? run(frame, own, own, name) : refuse(wait);
  }

  /** Returns the open attempt that the thread is in, if it is this caller's. */
  private @Nullable Attempt identify(
      Attempt own, Frame frame, @Nullable Object address, @Nullable Object request) {
    Frame outer = frame.stack.inside(limit);
    Attempt around = outer != null && outer.attempt().isOpen() ? outer.attempt() : null;
    if (outer != null && around != null && outer.point != point.id) {
      limit.identifyAs(own, options, around);
      return around;
    }
    limit.identify(own, options, address, headers, request);
    // The same gate with another caller is no inner step of that attempt.
    return around != null && own.hasCallerOf(around) ? around : null;
  }

  private Frame run(Frame frame, Attempt own, Attempt attempt, @Nullable Object name) {
    if (attempt != own) {
      frame.join(attempt);
    }
    if (name != null) {
      limit.openAttempts().name(name, attempt);
    }
    frame.key = own.claimed();
    frame.point = point.id;
    frame.limit = limit.id();
    return frame;
  }

  private Object postpone(
      Postponer later, Attempt own, @Nullable Object name, @Nullable Object[] call) {
    Object placeholder =
        later.postpone(
            this,
            call,
            executor ->
                limit.whenDecided(own, executor).thenApply(wait -> decision(own, name, wait)));
    return placeholder == JoinPoint.FAILED
        ? refuse(limit.refuseBusy(own))
        : Optional.of(new Placeholder(placeholder));
  }

  private Postponer.Decision decision(Attempt own, @Nullable Object name, long wait) {
    if (wait != 0) {
      return new Postponer.Decision(frame -> refuse(wait), () -> {});
    }
    return new Postponer.Decision(
        frame -> {
          frame.join(own);
          return run(frame, own, own, name);
        },
        () -> own.end(own.claimed(), Verdict.NEUTRAL));
  }

  private Object refuse(long wait) {
    return Optional.of(limit.refusal(wait));
  }

  @Override
  public void exit(Frame frame, Verdict verdict) {
    frame.attempt().end(frame.key, verdict);
  }

  @Override
  public void cancel(Frame frame) {
    frame.attempt().cancel();
  }
}
