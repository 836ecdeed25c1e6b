package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.http.CheckedRequest;
import dev.weir.http.HostCall;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.HashChecks.Check;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A gate on a method that checks a password against a stored hash, for the thread's request. */
record PasswordCheck(
    JoinPoint point,
    LockoutLimit limit,
    CompiledExpression hash,
    CompiledExpression password,
    CompiledExpression wrong) {

  /** The state of a check that is only watched. */
  private static final Object OUTSIDE_ANY_REQUEST = new Object();

  private record Running(Frame frame, Check check) {}

  static Layer link(JoinPoint point, LockoutLimit limit) {
    PasswordCheck gate =
        new PasswordCheck(
            point,
            limit,
            new CompiledExpression(point.value(ExpressionKey.HASH)),
            new CompiledExpression(point.value(ExpressionKey.CREDENTIAL)),
            new CompiledExpression(point.test(ExpressionKey.WRONG, true, true)));
    MethodHandle enter = Handles.collecting(Handles.bound(gate, "enter"), point.entry);
    return new Layer(
        point.ifApplicable(Handles.isOn(limit), Handles.after(1, enter)),
        Refuser.answering(point, point.exitOf(gate)));
  }

  @Nullable Object enter(@Nullable Object[] call) {
    Object sent = CallStack.current().isChecking() ? null : password.of(call);
    // Applications try the empty password to learn whether one is set.
    if (sent == JoinPoint.FAILED
        || !(JoinPoint.toText(sent) instanceof String text && !text.isEmpty())) {
      return null;
    }
    Environment environment = point.binding.environment;
    HostCall request = ServingLayer.current(environment.carriers());
    if (!(hash.of(call) instanceof String stored)) {
      return null;
    } else if (request == null) {
      return OUTSIDE_ANY_REQUEST;
    }
    Check check = CheckedRequest.check(environment.traffic(), request, limit, stored, text);
    if (check == null) {
      return null;
    }
    point.binding.noteLogin();
    if (check.refusal() != null) {
      return Optional.of(check.refusal());
    }
    // A library that this one calls will find the frame, and leave the check alone.
    Frame frame = Frame.open();
    frame.join(check.attempt());
    frame.limit = limit.id();
    return new Running(frame, check);
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] call)
      throws Throwable {
    boolean isWrong = thrown == null && Boolean.TRUE.equals(wrong.of(call, result, null));
    if (state instanceof Running running) {
      running.frame().close();
      // A library throws at a hash of another kind, whatever the password.
      Verdict otherwise = thrown == null ? Verdict.RIGHT : Verdict.NEUTRAL;
      running.check().end().accept(isWrong ? Verdict.WRONG : otherwise);
    } else if (isWrong && !mayBeGuarded()) {
      point.binding.environment.unguardedLogins().noteCallerOf(point.method.host());
    }
    return Layer.pass(result, thrown);
  }

  /**
   * An attempt that outlasts its gate may have its check on any thread, so no check is blamed while
   * one is open, nor while the config changes. A login that is unguarded will fail again at a
   * quieter moment.
   */
  private boolean mayBeGuarded() {
    Limits limits = point.binding.environment.limits();
    return limits.changeover.isUnderWay()
        || limits.all(LockoutLimit.class).stream().anyMatch(any -> !any.openAttempts().isEmpty());
  }
}
