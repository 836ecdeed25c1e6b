package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.http.CheckedRequest;
import dev.weir.http.HostCall;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Tells the thread's request which password the application hashes in order to store it. */
record HashMaker(Environment environment) {
  static Layer link(JoinPoint point, LockoutLimit limit) {
    MethodHandle enter =
        Handles.feed(
            Handles.bound(new HashMaker(point.binding.environment), "enter"),
            point.value(ExpressionKey.NEW_PASSWORD));
    return new Layer(
        point.ifApplicable(Handles.isOn(limit), Handles.after(1, enter)),
        Handles.leading(Layer.PASS, point.exit));
  }

  @Nullable Object enter(@Nullable Object password) {
    HostCall request = ServingLayer.current(environment.carriers());
    // A library may check a password by hashing it again.
    if (request != null && password instanceof String text && !CallStack.current().isChecking()) {
      CheckedRequest.noteNewHash(environment.traffic(), request, text);
    }
    return null;
  }
}
