package dev.weir.binding;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The two calls that woven code makes for one binding. In both, {@code this} is null in a static
 * method, and reference types are erased to {@code Object}.
 *
 * @param enter {@code (this, $0...)} to a state. Null leaves the call alone, and an {@link
 *     Optional} skips the body.
 * @param exit {@code (state, result, thrown, this, $0...)} to the method's result, or it throws.
 */
public record Layer(MethodHandle enter, MethodHandle exit) {
  /** An exit that ignores its state, before the call's parameters are added. */
  static final MethodHandle PASS = Handles.after(1, Handles.find(Layer.class, "pass"));

  /** A layer that leaves every call alone. Its handles can be adapted to any method. */
  public static Layer idle() {
    MethodHandle enter = MethodHandles.empty(MethodType.methodType(Object.class, Object[].class));
    MethodHandle exit = MethodHandles.dropArguments(PASS, 3, Object[].class);
    return new Layer(
        enter.asVarargsCollector(Object[].class), exit.asVarargsCollector(Object[].class));
  }

  public Layer asType(MethodType entry) {
    return new Layer(enter.asType(entry), exit.asType(exitType(entry)));
  }

  /** Makes the exit pass on the outcome of a call that the entry left alone. */
  Layer passingNullState() {
    MethodHandle pass = Handles.leading(PASS, exit.type());
    return new Layer(enter, MethodHandles.guardWithTest(Handles.NOT_NULL, exit, pass));
  }

  static MethodType exitType(MethodType entry) {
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
