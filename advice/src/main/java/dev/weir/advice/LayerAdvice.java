package dev.weir.advice;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * What stands around a bound method, once for each binding. The exit sees the arguments that the
 * method was called with, whatever its body has assigned to them.
 *
 * <p>This code runs in the host's class, which may be for Java 1.4: it can name only the JDK.
 */
@SuppressWarnings({"UnusedVariable", "UnusedMethod"}) // Assignments reach the host's method.
public final class LayerAdvice {
  private LayerAdvice() {}

  @Advice.OnMethodEnter(skipOn = Optional.class)
  static @Nullable Object enter(@Call.Enter @Nullable Object state) {
    return state;
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(
      @Advice.Enter @Nullable Object state,
      @Advice.Return(readOnly = false, typing = DYNAMIC) @Nullable Object result,
      @Advice.Thrown(readOnly = false) @Nullable Throwable thrown,
      @Call.ExitWithResult @Nullable Object afterReturning,
      @Call.ExitWithoutResult @Nullable Object afterThrowingOrSkipping) {
    // Where the body returned nothing, a primitive result is zero, and the layer must see null.
    result = thrown != null || state instanceof Optional ? afterThrowingOrSkipping : afterReturning;
    // The layer has thrown whatever the caller is to get.
    thrown = null;
  }
}
