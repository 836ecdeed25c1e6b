package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.expression.Expression;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.GateOptions;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@code gate: false} binding: it announces the verdict on an attempt that it did not begin. That
 * is the one that it names, or else its thread's, or else one for its own address.
 */
record Report(JoinPoint point, LockoutLimit limit, GateOptions options, HeaderReader headers) {

  static Layer link(JoinPoint point, LockoutLimit limit) {
    Headers headers = Headers.link(point);
    GateOptions options = LockoutGate.optionsOf(point, false);
    Report report = new Report(point, limit, options, headers.reader());
    boolean atEntry = isKnownAtEntry(point);
    boolean later = point.endsLater() && !atEntry;
    MethodHandle exit = later ? report.followedExit(headers) : report.plainExit(headers);
    // A success handler may run the rest of the request, and the permit must not wait for that.
    MethodHandle withFrame =
        atEntry
            ? MethodHandles.insertArguments(exit, 1, null, null)
            : Handles.parameter(0, point.entry.insertParameterTypes(0, Object.class));
    MethodHandle enter =
        Handles.let(
            point.frame(later),
            Handles.NOT_NULL,
            MethodHandles.dropArguments(withFrame, 1, Object.class));
    return new Layer(point.ifApplicable(Handles.isOn(limit), enter), exit);
  }

  private static boolean isKnownAtEntry(JoinPoint point) {
    ParsedBinding parsed = point.binding.parsed;
    ExpressionKey key =
        point.has(ExpressionKey.WRONG)
            ? ExpressionKey.WRONG
            : point.has(ExpressionKey.RIGHT) ? ExpressionKey.RIGHT : ExpressionKey.NEUTRAL;
    Expression first = parsed.get(key);
    return first != null && first.isTrueLiteral() && !parsed.readsOutcome();
  }

  private MethodHandle plainExit(Headers linked) {
    MethodHandle decide =
        Handles.feed(Handles.find(Report.class, "toAnnounce"), Judge.atExit(point), endsAnyway());
    MethodHandle verdict = Handles.parameter(0, point.exit.insertParameterTypes(0, Object.class));
    MethodHandle announce = withValues("announce", verdict, linked);
    return Frame.closingAfter(
        MethodHandles.dropReturn(Handles.let(decide, Handles.NOT_NULL, announce)));
  }

  private MethodHandle followedExit(Headers linked) {
    Runnable ignoreCancellation = () -> {};
    MethodHandle follow =
        Handles.bound(new CompletionWatcher(point), "follow").bindTo(ignoreCancellation);
    return MethodHandles.foldArguments(
        Handles.collecting(follow, point.exit.insertParameterTypes(0, Object.class)),
        withValues("announcer", Handles.after(1, endsAnyway()), linked));
  }

  private MethodHandle endsAnyway() {
    return point.test(ExpressionKey.NEUTRAL, false, false);
  }

  /** Calls a method of this report with a first argument, the frame, and the binding's values. */
  private MethodHandle withValues(String method, MethodHandle first, Headers linked) {
    return Handles.feed(
        Handles.bound(this, method),
        first,
        Handles.parameter(0, point.exit),
        point.value(ExpressionKey.ATTEMPT),
        point.value(ExpressionKey.ADDRESS),
        linked.request(),
        point.value(ExpressionKey.ACCOUNT),
        point.value(ExpressionKey.CREDENTIAL));
  }

  /** Null if the attempt is to go on. */
  static @Nullable Verdict toAnnounce(Verdict verdict, boolean endsAnyway) {
    return verdict != Verdict.NEUTRAL || endsAnyway ? verdict : null;
  }

  @Nullable Object announce(
      Verdict verdict,
      Frame frame,
      @Nullable Object identity,
      @Nullable Object address,
      @Nullable Object request,
      @Nullable Object account,
      @Nullable Object credential) {
    Object user = frame.doubtful ? JoinPoint.FAILED : account;
    Attempt named = named(identity, user);
    if (named != null || !onlyEnds(identity)) {
      report(named != null ? named : unnamed(frame, address, request), verdict, user, credential);
    }
    return null;
  }

  /** Announces a verdict that comes after the method has returned, on any thread. */
  Consumer<Verdict> announcer(
      boolean endsAnyway,
      Frame frame,
      @Nullable Object identity,
      @Nullable Object address,
      @Nullable Object request,
      @Nullable Object account,
      @Nullable Object credential) {
    Object user = frame.doubtful ? JoinPoint.FAILED : account;
    Attempt found = unnamed(frame, address, request);
    Attempt kept = found == null ? null : found.forLaterReport();
    return verdict -> {
      if (toAnnounce(verdict, endsAnyway) != null) {
        Attempt named = named(identity, user);
        if (named != null || !onlyEnds(identity)) {
          report(named != null ? named : kept, verdict, user, credential);
        }
      }
    };
  }

  /** An object whose attempt is over may have gone back to a pool, and serve another client. */
  private @Nullable Attempt named(@Nullable Object identity, @Nullable Object account) {
    boolean orLast = !point.has(ExpressionKey.ADDRESS) && !onlyEnds(identity);
    return identity == null ? null : limit.openAttempts().take(identity, account, orLast);
  }

  /** A report that can be neutral is there to end the attempt that it names, if that is open. */
  private boolean onlyEnds(@Nullable Object identity) {
    return identity != null
        && point.has(ExpressionKey.NEUTRAL)
        && !point.has(ExpressionKey.ADDRESS);
  }

  private @Nullable Attempt unnamed(
      Frame frame, @Nullable Object address, @Nullable Object request) {
    Frame gate = frame.stack.inside(limit);
    if (gate != null || !point.has(ExpressionKey.ADDRESS)) {
      return gate == null ? null : gate.attempt();
    }
    Attempt own = frame.newAttempt(limit);
    limit.identify(own, options, address, headers, request);
    return own;
  }

  private void report(
      @Nullable Attempt attempt,
      Verdict verdict,
      @Nullable Object account,
      @Nullable Object credential) {
    if (attempt != null) {
      point.binding.noteLogin();
      String hostLock = point.binding.config().hostLock();
      if (hostLock != null) {
        limit.admin().noteHostLock(attempt, account, hostLock);
      }
      attempt.report(verdict, account, credential);
    } else if (verdict == Verdict.WRONG) {
      point.binding.faults.warnOnce(
          "a wrong verdict was reported outside any gate, and is not counted. If it was a guess, give the binding an \"attempt\" or an \"address\".");
    }
  }
}
