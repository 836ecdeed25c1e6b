package dev.weir.backport;

import java.io.BufferedReader;
import java.io.StringReader;
import java.lang.ref.Reference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import xyz.wagyourtail.jvmdg.version.Adapter;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Backports for {@code java.lang}, its subpackages and {@code java.time}. */
public final class Lang {
  private Lang() {}

  /** A record becomes a plain class. */
  @Adapter(value = "java/lang/Record", target = "java/lang/Object")
  interface NoRecord {}

  @Stub
  public static String strip(String text) {
    return stripLeading(stripTrailing(text));
  }

  @Stub
  public static String stripLeading(String text) {
    int start = 0;
    while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    return text.substring(start);
  }

  @Stub
  public static String stripTrailing(String text) {
    int end = text.length();
    while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  @Stub
  public static boolean isBlank(String text) {
    return stripTrailing(text).isEmpty();
  }

  @Stub
  public static boolean isEmpty(StringBuilder text) {
    return text.length() == 0;
  }

  @Stub
  public static Stream<String> lines(String text) {
    return new BufferedReader(new StringReader(text)).lines();
  }

  @Stub
  public static String repeat(String text, int count) {
    return String.join("", Collections.nCopies(count, text));
  }

  @Stub
  @SuppressWarnings("AnnotateFormatMethod")
  public static String formatted(String format, Object[] values) {
    return String.format(format, values);
  }

  @Stub(ref = @Ref("java/lang/CharSequence"))
  public static int compare(CharSequence one, CharSequence other) {
    return one.toString().compareTo(other.toString());
  }

  @Stub(ref = @Ref("java/lang/Character"))
  public static String toString(int codePoint) {
    return new String(Character.toChars(codePoint));
  }

  /** Long multiplication, with halves of 32 bits as the digits. */
  @Stub(ref = @Ref("java/lang/Math"))
  public static long multiplyHigh(long x, long y) {
    long half = 0xffffffffL;
    long first = (x >> 32) * (y & half) + (((x & half) * (y & half)) >>> 32);
    long second = (x & half) * (y >> 32) + (first & half);
    return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
  }

  @Stub(ref = @Ref("java/lang/Thread"))
  public static void onSpinWait() {}

  @Stub
  public static boolean refersTo(Reference<?> reference, @Nullable Object value) {
    return reference.get() == value;
  }

  @Stub
  public static Class<?> arrayType(Class<?> type) {
    return Array.newInstance(type, 0).getClass();
  }

  @Stub
  public static String getPackageName(Class<?> type) {
    return type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
  }

  /** Weir's own loader is a child of the platform's. */
  @Stub(ref = @Ref("java/lang/ClassLoader"))
  public static ClassLoader getPlatformClassLoader() {
    return Lang.class.getClassLoader().getParent();
  }

  @Stub
  public static boolean trySetAccessible(AccessibleObject member) {
    try {
      member.setAccessible(true);
      return true;
    } catch (RuntimeException inaccessible) {
      return false;
    }
  }

  @Stub
  public static int toHoursPart(Duration duration) {
    return (int) (duration.toHours() % 24);
  }

  @Stub
  public static int toMinutesPart(Duration duration) {
    return (int) (duration.toMinutes() % 60);
  }

  @Stub
  public static int toSecondsPart(Duration duration) {
    return (int) (toSeconds(duration) % 60);
  }

  @Stub
  @SuppressWarnings("JavaDurationGetSecondsToToSeconds")
  public static long toSeconds(Duration duration) {
    return duration.getSeconds();
  }
}
