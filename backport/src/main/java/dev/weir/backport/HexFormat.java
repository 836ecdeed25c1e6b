package dev.weir.backport;

import xyz.wagyourtail.jvmdg.version.Adapter;

/** Takes the place of the JDK's class, with those of its methods that Weir uses. */
@Adapter("java/util/HexFormat")
public final class HexFormat {
  private HexFormat() {}

  public static HexFormat of() {
    return new HexFormat();
  }

  public static boolean isHexDigit(int c) {
    return c < 128 && Character.digit(c, 16) >= 0;
  }

  public static int fromHexDigit(int c) {
    if (!isHexDigit(c)) {
      throw new NumberFormatException("not a hexadecimal digit: " + c);
    }
    return Character.digit(c, 16);
  }

  public static int fromHexDigits(CharSequence text, int from, int to) {
    return (int) fromHexDigitsToLong(text, from, to);
  }

  public static long fromHexDigitsToLong(CharSequence text, int from, int to) {
    return fromHexDigitsToLong(text.subSequence(from, to));
  }

  public static long fromHexDigitsToLong(CharSequence text) {
    if (text.length() > 16) {
      throw new IllegalArgumentException("more than 16 digits: " + text.length());
    }
    return text.chars()
        .mapToLong(HexFormat::fromHexDigit)
        .reduce(0, (high, low) -> high << 4 | low);
  }

  public String toHexDigits(char value) {
    return String.format("%04x", (int) value);
  }

  public String toHexDigits(long value) {
    return String.format("%016x", value);
  }
}
