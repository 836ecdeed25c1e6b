package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.limit.Lockout;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A lockout on a method whose verdict is known when it returns. */
record LockoutGate(LockoutLimit limit, WovenMethod method, HeaderReader headers, boolean judged) {
  static Layer link(Site site, LockoutLimit limit) {
    Headers headers = Headers.link(site);
    LockoutGate gate =
        new LockoutGate(limit, site.method, headers.reader(), Judge.givesVerdict(site));
    MethodHandle enter =
        Handles.feed(
            Handles.bound(gate, "enter"),
            trustedAccount(site),
            site.value(ExpressionKey.ADDRESS),
            headers.request());
    MethodHandle exit =
        MethodHandles.foldArguments(
            Handles.leading(
                Handles.bound(gate, "exit"), site.exit.insertParameterTypes(0, Object.class)),
            Judge.atExit(site));
    return new Layer(site.ifApplicable(Handles.isOn(limit), enter), Refuser.answering(site, exit));
  }

  /**
   * Must come first after {@code when}: any other expression may call a woven method, whose frame
   * would take the doubt, and a replayed call opens no frame at all.
   */
  private static MethodHandle trustedAccount(Site site) {
    MethodHandle account = site.text(ExpressionKey.ACCOUNT);
    return site.has(ExpressionKey.WHEN)
        ? MethodHandles.guardWithTest(
            Handles.leading(Handles.find(LockoutGate.class, "takeDoubt"), site.entry),
            Handles.constant(Site.FAILED, site.entry),
            account)
        : account;
  }

  static boolean takeDoubt() {
    return CallStack.current().takeDoubt();
  }

  @Nullable Object enter(
      @Nullable Object account, @Nullable Object peer, @Nullable Object request) {
    CallStack stack = CallStack.current();
    if (stack.hasPassed(method)) {
      return null;
    }
    Attempt outer = stack.openAttempt(limit);
    Frame frame = stack.open();
    if (outer != null) {
      frame.join(outer);
      frame.key = limit.labelInside(outer, account);
    } else {
      long wait = begin(frame, peer, request, account);
      if (wait != 0) {
        return Optional.of(limit.refusal(wait));
      }
    }
    frame.limit = limit.id();
    return frame;
  }

  private long begin(
      Frame frame, @Nullable Object peer, @Nullable Object request, @Nullable Object account) {
    long wait = Lockout.QUEUED;
    try {
      Attempt attempt = frame.attempt();
      limit.identify(attempt, peer, headers, request, judged);
      limit.label(attempt, account);
      wait = limit.begin(attempt);
      if (wait == Lockout.QUEUED) {
        wait = limit.await(attempt);
      }
      return wait;
    } finally {
      if (wait != 0) {
        frame.close();
      }
    }
  }

  @Nullable Object exit(
      Verdict verdict, Frame frame, @Nullable Object result, @Nullable Object thrown)
      throws Throwable {
    try {
      if (frame.hasJoined()) {
        limit.endInside(frame.attempt(), verdict, frame.key);
      } else {
        limit.end(frame.attempt(), verdict);
      }
    } finally {
      frame.close();
    }
    return Layer.pass(result, thrown);
  }
}
