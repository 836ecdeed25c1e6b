package dev.weir.binding;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The two calls that woven code makes for one binding. In both, {@code this} is null in a static
 * method, and reference types are erased to {@code Object}.
 *
 * @param enter {@code (this, $0...)} to a state. Null leaves the call alone, and an {@link
 *     Optional} skips the body.
 * @param exit {@code (state, result, thrown, this, $0...)} to the method's result, or it throws.
 *     Not called for a null state.
 */
public record Layer(MethodHandle enter, MethodHandle exit) {
  /** A layer that leaves every call alone. */
  public static Layer idle(MethodType entry) {
    return new Layer(MethodHandles.empty(entry), MethodHandles.empty(exitType(entry)));
  }

  public static MethodType exitType(MethodType entry) {
    return entry.insertParameterTypes(0, Object.class, Object.class, Object.class);
  }

  /** How an exit ends when it has nothing to change. */
  static @Nullable Object pass(@Nullable Object result, @Nullable Object thrown) throws Throwable {
    if (thrown != null) {
      throw (Throwable) thrown;
    }
    return result;
  }
}
