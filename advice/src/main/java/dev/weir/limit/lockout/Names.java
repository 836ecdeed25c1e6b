package dev.weir.limit.lockout;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which names a user store may take for one. */
public final class Names {
  /** Four times the longest e-mail address. Folding takes up to a microsecond for each. */
  private static final int MOST_CHARACTERS = 1024;

  /** Enough for an id of 128 bits. */
  private static final int MOST_DIGITS = 39;

  /** What Java, Spring and Jackson take for a number: with a sign, in hex, or with a fraction. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "([+-]?)(?:(?:0x|#)([\\da-f]++)|(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?0*\\d{1,4})?)",
          Pattern.UNICODE_CHARACTER_CLASS);

  /** These have no decomposition, but an accent-blind collation reads them as those below. */
  private static final String STROKED = "øłđðħŧ";

  private static final String UNSTROKED = "olddht";

  /** Letters by their category, which yet show nothing. */
  private static final String FILLERS = "\u115f\u1160";

  private Names() {}

  public static boolean isTooLong(String name) {
    return name.length() > MOST_CHARACTERS;
  }

  /**
   * Without compatibility forms, accents, letter case, invisible characters and runs of spaces. It
   * is the same object if the name is plain already. All names that are too long fold alike.
   */
  public static String fold(String name) {
    if (isTooLong(name)) {
      return "(too long)";
    } else if (isAscii(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(name.length());
    // To normalize a whole name would take quadratic time over a long run of accents.
    for (int i = 0; i < name.length() && folded.length() < MOST_CHARACTERS; ) {
      String letter = name.substring(i, name.offsetByCodePoints(i, 1));
      withoutCase(Normalizer.normalize(letter, Normalizer.Form.NFKD))
          .codePoints()
          .forEach(c -> append(folded, c));
      i += letter.length();
    }
    return folded.toString().strip();
  }

  /**
   * A folded name that a host may parse as a number, as that number's whole part in plain digits.
   * Any other name is the same object.
   */
  static String asNumber(String folded) {
    if (!mayBeRespeltNumber(folded)) {
      return folded;
    }
    Matcher parts = NUMBER.matcher(folded.replace(" ", ""));
    if (!parts.matches()) {
      return folded;
    }
    BigDecimal number =
        parts.group(2) == null
            ? new BigDecimal(parts.group())
            : new BigDecimal(new BigInteger(parts.group(1) + parts.group(2), 16));
    int digits = number.signum() == 0 ? 0 : number.precision() - number.scale();
    return digits > MOST_DIGITS ? folded : digits <= 0 ? "0" : number.toBigInteger().toString();
  }

  /** Most names are told from one by their first letters, and plain digits need no parsing. */
  private static boolean mayBeRespeltNumber(String folded) {
    boolean plain = !folded.startsWith("0");
    for (int i = 0; i < folded.length(); i++) {
      char c = folded.charAt(i);
      if (!Character.isDigit(c) && (i == 0 ? "+-.#" : "+-.# abcdefx").indexOf(c) < 0) {
        return false;
      }
      plain &= c >= '0' && c <= '9';
    }
    return !plain;
  }

  private static void append(StringBuilder folded, int c) {
    int type = Character.getType(c);
    if (Character.isWhitespace(c) || c == '\u0085') {
      folded.append(folded.isEmpty() || folded.charAt(folded.length() - 1) == ' ' ? "" : " ");
    } else if (c == 'æ' || c == 'œ') {
      folded.append(c == 'æ' ? "ae" : "oe");
    } else if (type != Character.NON_SPACING_MARK
        && type != Character.ENCLOSING_MARK
        && type != Character.FORMAT
        && type != Character.CONTROL
        && FILLERS.indexOf(c) < 0) {
      folded.appendCodePoint(STROKED.indexOf(c) < 0 ? c : UNSTROKED.charAt(STROKED.indexOf(c)));
    }
  }

  /** Without outer spaces and letter case alone, as the places that 0.2.0 stored are filed. */
  static String foldCase(String name) {
    return isAscii(name) || isTooLong(name) ? fold(name) : withoutCase(name.trim().strip());
  }

  /** As equalsIgnoreCase compares each letter, and then as a whole, where "ß" is "ss". */
  private static String withoutCase(String text) {
    int[] letters =
        text.codePoints().map(c -> Character.toLowerCase(Character.toUpperCase(c))).toArray();
    return new String(letters, 0, letters.length).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /** Whether it has only visible ASCII, and so no space. */
  private static boolean isAscii(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) <= ' ' || name.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
