package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** A hashing library's check of a password. It notes one that fails outside every gate. */
record PasswordCheck(
    JoinPoint point,
    CompiledExpression wrong,
    CompiledExpression password,
    CompiledExpression request) {

  static Layer link(JoinPoint point) {
    PasswordCheck check =
        new PasswordCheck(
            point,
            new CompiledExpression(point.test(ExpressionKey.WRONG, false, false)),
            new CompiledExpression(point.text(ExpressionKey.CREDENTIAL)),
            new CompiledExpression(point.text(ExpressionKey.OPERATION)));
    MethodHandle isOn = Handles.bound(point.binding.environment.limits(), "isOn");
    return new Layer(
        Handles.onlyIf(isOn, Handles.constant(true, point.entry)), point.exitOf(check));
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] call)
      throws Throwable {
    boolean failed = thrown == null && Boolean.TRUE.equals(wrong.of(call, result, null));
    // A gate lets an empty login pass without an attempt.
    if (failed && !mayBeGuarded() && password.of(call) instanceof String sent && !sent.isEmpty()) {
      UnguardedLogins unguarded = point.binding.environment.unguardedLogins();
      if (request.of(call) instanceof String line) {
        unguarded.noteRequest(line, sent);
      } else {
        unguarded.noteCallerOf(point.method.host());
      }
    }
    return Layer.pass(result, thrown);
  }

  /**
   * An attempt that outlasts its gate may have its check on any thread, so no check is blamed while
   * one is open. A login that is unguarded will fail again at a quieter moment.
   */
  private boolean mayBeGuarded() {
    return point.binding.environment.limits().all(LockoutLimit.class).stream()
        .anyMatch(
            limit -> CallStack.current().inside(limit) != null || !limit.openAttempts().isEmpty());
  }
}
