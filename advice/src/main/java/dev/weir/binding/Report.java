package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.expression.Expression;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** A {@code gate: false} binding: it announces the verdict on an attempt that it did not begin. */
record Report(LockoutLimit limit, HeaderReader headers, boolean hasAddress, Faults faults) {
  Report(Site site, LockoutLimit limit, Headers headers) {
    this(limit, headers.reader(), site.has(ExpressionKey.ADDRESS), site.binding.faults);
  }

  static Layer link(Site site, LockoutLimit limit) {
    Headers headers = Headers.link(site);
    MethodHandle exit =
        Handles.feed(
            Handles.bound(new Report(site, limit, headers), "exit"),
            Judge.atExit(site),
            Handles.after(3, site.test(ExpressionKey.NEUTRAL, false, false)),
            Handles.parameter(0, site.exit),
            Handles.parameter(1, site.exit),
            Handles.parameter(2, site.exit),
            Handles.after(1, site.value(ExpressionKey.ATTEMPT)),
            Handles.after(1, site.value(ExpressionKey.ADDRESS)),
            Handles.after(3, headers.request()),
            Handles.after(1, site.text(ExpressionKey.ACCOUNT)));
    MethodHandle enter = Handles.leading(Frame.OPEN, site.entry);
    if (!isKnownAtEntry(site)) {
      return new Layer(site.ifApplicable(Handles.isOn(limit), enter), exit);
    }
    // A success handler may run the rest of the request, and the slot must not wait for that.
    MethodHandle atEntry =
        MethodHandles.foldArguments(MethodHandles.insertArguments(exit, 1, null, null), enter);
    return new Layer(site.ifApplicable(onFirstPass(site, limit), atEntry), exit);
  }

  /** For a report that learns the verdict of a postponed call without seeing it replayed. */
  static MethodHandle onFirstPass(Site site, LockoutLimit limit) {
    return MethodHandles.insertArguments(
        Handles.find(Report.class, "isFirstPass"), 0, limit, site.method);
  }

  static boolean isFirstPass(LockoutLimit limit, WovenMethod method) {
    return limit.isOn() && !CallStack.current().hasPassed(method);
  }

  static boolean isKnownAtEntry(Site site) {
    ParsedBinding parsed = site.binding.parsed;
    ExpressionKey key =
        site.has(ExpressionKey.WRONG)
            ? ExpressionKey.WRONG
            : site.has(ExpressionKey.RIGHT) ? ExpressionKey.RIGHT : ExpressionKey.NEUTRAL;
    Expression first = parsed.get(key);
    return first != null && first.isTrueLiteral() && !parsed.readsOutcome();
  }

  @Nullable Object exit(
      Verdict verdict,
      boolean endsAnyway,
      Frame frame,
      @Nullable Object result,
      @Nullable Object thrown,
      @Nullable Object identity,
      @Nullable Object peer,
      @Nullable Object request,
      @Nullable Object account)
      throws Throwable {
    try {
      if (verdict != Verdict.NEUTRAL || endsAnyway) {
        announce(find(frame, identity, peer, request), verdict, frame.trusted(account));
      }
    } finally {
      frame.close();
    }
    return Layer.pass(result, thrown);
  }

  void announce(@Nullable Attempt attempt, Verdict verdict, @Nullable Object account) {
    if (attempt != null) {
      limit.report(attempt, verdict, account);
    } else if (verdict == Verdict.WRONG) {
      faults.warnOnce(
          "a wrong verdict was reported outside any gate, and is not counted. If it was a guess, give the binding an \"attempt\" or an \"address\".");
    }
  }

  /** The attempt that is named, or else the thread's, or else one for the report's own address. */
  @Nullable Attempt find(
      Frame frame, @Nullable Object identity, @Nullable Object peer, @Nullable Object request) {
    Attempt named = identity == null ? null : limit.named(identity);
    // An object whose attempt is over may have gone back to a pool, and serve another client.
    if (named != null && (named.isOpen() || !hasAddress)) {
      return named;
    }
    Frame gate = frame.stack.inside(limit);
    if (gate != null) {
      return gate.attempt();
    }
    if (!hasAddress) {
      return null;
    }
    limit.identify(frame.attempt(), peer, headers, request, true);
    return frame.attempt();
  }
}
