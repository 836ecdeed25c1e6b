package dev.weir.limit.lockout;

import java.text.Normalizer;
import java.util.Locale;

/** Tells which names a user store may take for one. */
public final class Names {
  /** These have no decomposition, but an accent-blind collation reads them as those below. */
  private static final String STROKED = "øłđðħŧ";

  private static final String UNSTROKED = "olddht";

  /** Letters by their category, which yet show nothing. */
  private static final String FILLERS = "\u115f\u1160";

  private Names() {}

  /**
   * Without compatibility forms, accents, letter case, invisible characters and runs of spaces. It
   * is the same object if the name is plain already.
   */
  public static String fold(String name) {
    if (isAscii(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(name.length());
    // To normalize a whole name would take quadratic time over a long run of accents.
    name.codePoints()
        .mapToObj(c -> Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKD))
        .flatMapToInt(decomposed -> withoutCase(decomposed).codePoints())
        .forEach(c -> append(folded, c));
    return folded.toString().strip();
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
    return isAscii(name) ? name.toLowerCase(Locale.ROOT) : withoutCase(name.trim().strip());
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
