package dev.weir.text;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A string's bytes without a copy, so that it can be read eight at a time, or without the test for
 * its encoding that each {@code charAt} makes. Where {@code java.lang} is open to Weir, as it is
 * under the agent, and strings are compact, this is the string's own array.
 */
public final class TextBytes {
  private static final @Nullable MethodHandle FIELD = findField();

  private TextBytes() {}

  /**
   * Latin-1 if every character fits, and otherwise little-endian UTF-16. It is the same on every
   * JVM, because replicas compare digests of it. It must not be changed.
   */
  public static byte[] of(String text) {
    try {
      return FIELD == null ? copyOf(text) : (byte[]) FIELD.invokeExact(text);
    } catch (Throwable e) {
      throw new IllegalStateException("Reading a field cannot fail", e);
    }
  }

  /** The eight bytes from {@code at}. */
  public static long word(byte[] bytes, int at) {
    return (long) Words.VIEW.get(bytes, at);
  }

  static byte[] copyOf(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        // A charset would give every lone surrogate the same bytes.
        ByteBuffer wide = ByteBuffer.allocate(2 * text.length()).order(ByteOrder.LITTLE_ENDIAN);
        wide.asCharBuffer().put(text);
        return wide.array();
      }
    }
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Null also where the field holds other bytes, as with {@code -XX:-CompactStrings}. */
  private static @Nullable MethodHandle findField() {
    try {
      MethodHandle field =
          MethodHandles.privateLookupIn(String.class, MethodHandles.lookup())
              .findGetter(String.class, "value", byte[].class);
      for (String sample : new String[] {"aé", "aЖ"}) {
        if (!Arrays.equals((byte[]) field.invokeExact(sample), copyOf(sample))) {
          return null;
        }
      }
      return field;
    } catch (Throwable closedOrChanged) {
      return null;
    }
  }

  /** A class of its own, so that a host with no text in its keys spends no time to link it. */
  private static final class Words {
    static final VarHandle VIEW =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  }
}
