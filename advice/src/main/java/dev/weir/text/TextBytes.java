package dev.weir.text;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A string's bytes without a copy, so that it can be read eight at a time, or without the test for
 * its encoding that each {@code charAt} makes. Where {@code java.lang} is open to Weir, as it is
 * under the agent, this is the string's own array.
 */
public final class TextBytes {
  private static final @Nullable MethodHandle FIELD = findField();

  private TextBytes() {}

  /**
   * Equal for equal strings. If as long as the string, it has a byte for each character. It must
   * not be changed.
   */
  public static byte[] of(String text) {
    try {
      return FIELD == null
          ? text.getBytes(StandardCharsets.UTF_8)
          : (byte[]) FIELD.invokeExact(text);
    } catch (Throwable e) {
      throw new IllegalStateException("Reading a field cannot fail", e);
    }
  }

  /** The eight bytes from {@code at}. */
  public static long word(byte[] bytes, int at) {
    return (long) Words.VIEW.get(bytes, at);
  }

  private static @Nullable MethodHandle findField() {
    try {
      return MethodHandles.privateLookupIn(String.class, MethodHandles.lookup())
          .findGetter(String.class, "value", byte[].class);
    } catch (ReflectiveOperationException closedOrChanged) {
      return null;
    }
  }

  /** A class of its own, so that a host with no text in its keys spends no time to link it. */
  private static final class Words {
    static final VarHandle VIEW =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  }
}
