package dev.weir.advice;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Parameters of {@link LayerAdvice} that stand for a call of the {@link dev.weir.binding.Layer}.
 * Reading one makes the call, with the host method's own {@code this, $0...}. Java cannot say that
 * for any number of arguments without an array, which every call would have to allocate.
 */
public final class Call {
  private Call() {}

  /** Calls {@code enter(this, $0...)}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  public @interface Enter {}

  /** Calls {@code exit(state, result, null, this, $0...)}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  public @interface ExitWithResult {}

  /** Calls {@code exit(state, null, thrown, this, $0...)}; a skipped body threw null. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  public @interface ExitWithoutResult {}
}
