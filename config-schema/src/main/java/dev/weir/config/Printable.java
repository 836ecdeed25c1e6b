package dev.weir.config;

import java.util.HexFormat;
import java.util.function.IntPredicate;

/** Keeps text from ending a line or steering a terminal. */
public final class Printable {
  private Printable() {}

  /** For an operator, who may need to know what was there: such characters become Java escapes. */
  public static String of(String text) {
    return escaping(text, c -> false);
  }

  static String escaping(String text, IntPredicate alsoEscaped) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (steers(c) || alsoEscaped.test(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** For a reply: it is cut short, and such characters and lone surrogates become "?". */
  public static String masked(String text, int maxCodePoints) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .limit(maxCodePoints)
        .map(c -> steers(c) || Character.getType(c) == Character.SURROGATE ? '?' : c)
        .forEach(safe::appendCodePoint);
    return safe.toString();
  }

  private static boolean steers(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
