package dev.weir.limit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A string's bytes without a copy, so that it can be read eight at a time. Where {@code java.lang}
 * is open to Weir, as it is under the agent, this is the string's own array.
 */
final class TextBytes {
  private static final @Nullable MethodHandle FIELD = findField();

  private TextBytes() {}

  /** Equal for equal strings of one length, and for no others. The array must not be changed. */
  static byte[] of(String text) {
    try {
      return FIELD == null
          ? text.getBytes(StandardCharsets.UTF_8)
          : (byte[]) FIELD.invokeExact(text);
    } catch (Throwable e) {
      throw new IllegalStateException("Reading a field cannot fail", e);
    }
  }

  private static @Nullable MethodHandle findField() {
    try {
      return MethodHandles.privateLookupIn(String.class, MethodHandles.lookup())
          .findGetter(String.class, "value", byte[].class);
    } catch (ReflectiveOperationException closedOrChanged) {
      return null;
    }
  }
}
