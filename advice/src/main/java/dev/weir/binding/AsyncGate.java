package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.limit.Lockout;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A lockout on a method that returns before its verdict. When no slot is free the call is postponed
 * rather than its thread blocked: the method returns a stand-in, and is called again in its turn.
 */
final class AsyncGate {
  private final Site site;
  private final LockoutLimit limit;
  private final HeaderReader headers;
  private final Outcomes outcomes;
  private final Postponer postponer;
  private final Formula when;
  private final Formula address;
  private final Formula request;
  private final Formula account;
  private final Formula identity;
  private final Formula refuse;

  /** A call whose body runs. Inside another gate, its verdict goes to {@code outer}. */
  private record Running(Frame frame, @Nullable Consumer<Verdict> outer) {}

  /** What the method returns or throws in place of its body. */
  private record Answer(@Nullable Object value, boolean isRefusal) {}

  private AsyncGate(Site site, LockoutLimit limit) {
    Headers linkedHeaders = Headers.link(site);
    this.site = site;
    this.limit = limit;
    headers = linkedHeaders.reader();
    outcomes = new Outcomes(site);
    postponer = new Postponer(site);
    when = new Formula(site.when());
    address = new Formula(site.value(ExpressionKey.ADDRESS));
    request = new Formula(linkedHeaders.request());
    account = new Formula(site.text(ExpressionKey.ACCOUNT));
    identity = new Formula(site.value(ExpressionKey.ATTEMPT));
    refuse = new Formula(Refuser.answer(site));
  }

  static Layer link(Site site, LockoutLimit limit) {
    return site.layerOf(new AsyncGate(site, limit));
  }

  @Nullable Object enter(@Nullable Object[] call) {
    CallStack stack = CallStack.current();
    if (stack.hasPassed(site.method) || !limit.isOn() || Boolean.FALSE.equals(when.of(call))) {
      return null;
    }
    Object user = stack.takeDoubt() ? Site.FAILED : account.of(call);
    Attempt outer = stack.openAttempt(limit);
    if (outer != null && outer.lingers()) {
      long label = limit.labelInside(outer, user);
      name(outer, call);
      return run(outer, verdict -> limit.endInside(outer, verdict, label));
    }
    Attempt attempt = new Attempt(true);
    if (outer != null) {
      limit.handOver(outer, attempt);
    }
    return begin(attempt, user, call);
  }

  private Object begin(Attempt attempt, @Nullable Object user, @Nullable Object[] call) {
    limit.identify(attempt, address.of(call), headers, request.of(call), Judge.givesVerdict(site));
    limit.label(attempt, user);
    long wait = limit.begin(attempt);
    if (wait == Lockout.QUEUED) {
      if (site.endsLater() || site.has(ExpressionKey.DEFER)) {
        return postpone(attempt, call);
      }
      wait = limit.await(attempt);
    }
    if (wait != 0) {
      return refused(wait, call);
    }
    name(attempt, call);
    return run(attempt, null);
  }

  private Object postpone(Attempt attempt, @Nullable Object[] call) {
    Object standIn =
        postponer.postpone(
            call,
            limit.whenDecided(attempt, site.binding.environment.background()),
            wait -> resume(attempt, wait, call),
            () -> limit.end(attempt, Verdict.NEUTRAL));
    return standIn == Site.FAILED
        ? refused(Lockout.CROWDED_WAIT_NANOS, call)
        : Optional.of(new Answer(standIn, false));
  }

  private @Nullable Object resume(Attempt attempt, long wait, @Nullable Object[] call)
      throws Throwable {
    if (wait != 0) {
      return exit(refused(wait, call), null, null, call);
    }
    name(attempt, call);
    Running running = run(attempt, null);
    Object result;
    try {
      result = running.frame().stack.replay(site.method, call);
    } catch (Throwable thrown) {
      return exit(running, null, thrown, call);
    }
    return exit(running, result, null, call);
  }

  private void name(Attempt attempt, @Nullable Object[] call) {
    Object name = identity.of(call);
    if (name != null && name != Site.FAILED) {
      limit.name(attempt, name);
    }
  }

  private Running run(Attempt attempt, @Nullable Consumer<Verdict> outer) {
    Frame frame = Frame.open();
    frame.join(attempt);
    frame.limit = limit.id();
    return new Running(frame, outer);
  }

  private Object refused(long wait, @Nullable Object[] call) {
    return Optional.of(new Answer(refuse.of(call, limit.refusal(wait)), true));
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Throwable thrown, @Nullable Object[] call)
      throws Throwable {
    if (state instanceof Optional<?> skipped) {
      Answer answer = (Answer) skipped.orElseThrow();
      return answer.isRefusal() ? Refuser.deliver(site, answer.value()) : answer.value();
    }
    Running running = (Running) state;
    Attempt attempt = running.frame().attempt();
    // With `attempt` alone, returning is not the end: a report will name the attempt later.
    boolean reportFollows =
        thrown == null
            && !site.endsLater()
            && !Judge.wasRefused(site, running.frame(), result, null);
    try {
      return outcomes.observe(
          running.frame(),
          result,
          thrown,
          call,
          verdict -> {
            if (running.outer() != null) {
              running.outer().accept(verdict);
            } else if (verdict != Verdict.NEUTRAL || !reportFollows) {
              limit.end(attempt, verdict);
            }
          });
    } finally {
      running.frame().close();
    }
  }
}
