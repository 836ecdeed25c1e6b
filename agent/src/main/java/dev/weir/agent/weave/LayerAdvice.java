package dev.weir.agent.weave;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.jspecify.annotations.Nullable;

/** The code that is copied around a method's body, once for each binding. */
@SuppressWarnings({"UnusedVariable", "UnusedMethod"}) // Assigning a parameter changes the call.
final class LayerAdvice {
  /** Reading a parameter with this annotation calls the layer: see {@link LayerCall}. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Call {}

  private LayerAdvice() {}

  @Advice.OnMethodEnter(skipOn = Optional.class)
  static @Nullable Object enter(@Call @Nullable Object state) {
    return state;
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(
      @Advice.Enter @Nullable Object state,
      @Advice.Return(readOnly = false, typing = Assigner.Typing.DYNAMIC) @Nullable Object result,
      @Advice.Thrown(readOnly = false) @Nullable Throwable thrown,
      @Call @Nullable Object answer) {
    if (state != null) {
      result = answer;
      thrown = null;
    }
  }
}
