package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Under a {@code SecurityManager}, code has no more rights than its callers, and Weir's callers are
 * the host's classes. This runs a handle with the rights that were granted to Weir.
 */
@SuppressWarnings("removal")
public final class Privileged {
  private Privileged() {}

  /** The same handle where there is no {@code SecurityManager}, so that it costs nothing. */
  public static MethodHandle of(MethodHandle target) {
    if (System.getSecurityManager() == null) {
      return target;
    }
    int count = target.type().parameterCount();
    MethodHandle spread = target.asType(target.type().generic()).asSpreader(Object[].class, count);
    MethodHandle call =
        Combinators.findStatic(
            Privileged.class, "call", methodType(Object.class, MethodHandle.class, Object[].class));
    return MethodHandles.insertArguments(call, 0, spread)
        .asCollector(Object[].class, count)
        .asType(target.type());
  }

  static @Nullable Object call(MethodHandle target, Object[] arguments) throws Throwable {
    AtomicReference<Throwable> thrown = new AtomicReference<>();
    PrivilegedAction<@Nullable Object> action =
        () -> {
          try {
            return (Object) target.invokeExact(arguments);
          } catch (Throwable e) {
            thrown.set(e);
            return null;
          }
        };
    Object result = AccessController.doPrivileged(action);
    if (thrown.get() != null) {
      throw thrown.get();
    }
    return result;
  }
}
