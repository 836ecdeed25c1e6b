package dev.weir.binding;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A linked expression for code that holds the call as an array, where allocation is no concern. */
final class CompiledExpression {
  private final MethodHandle handle;

  /**
   * @param handle never throws: {@link JoinPoint} has given it a value for failure
   */
  CompiledExpression(MethodHandle handle) {
    MethodType generic = handle.type().generic();
    this.handle = handle.asType(generic).asSpreader(Object[].class, generic.parameterCount());
  }

  /**
   * @param call {@code this, $0...}
   * @param variables the values of the key's own variables
   */
  @Nullable Object of(@Nullable Object[] call, @Nullable Object... variables) {
    Object[] all = Arrays.copyOf(variables, variables.length + call.length);
    System.arraycopy(call, 0, all, variables.length, call.length);
    try {
      return (Object) handle.invokeExact(all);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
