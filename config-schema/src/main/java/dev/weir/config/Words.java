package dev.weir.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rules for the short strings of a config file, and how messages show them. */
final class Words {
  /** What a decoder leaves for bytes that are not in its encoding. */
  static final char UNDECODED = '\ufffd';

  static final String LETTERS_AND_DIGITS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

  /** Names end up in log lines, metric labels and Redis keys. */
  private static final int MAX_NAME_LENGTH = 64;

  /** Enough to recognize a value by, and short enough for one line. */
  private static final int MAX_SHOWN = 120;

  private Words() {}

  /** Also the no-break and zero-width spaces that come along with text copied from a web page. */
  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff' || c == '\u200b';
  }

  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Whether the text is not empty and has only characters of the alphabet. */
  static boolean consistsOf(String text, String alphabet) {
    for (int i = 0; i < text.length(); i++) {
      if (alphabet.indexOf(text.charAt(i)) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  static boolean isIdentifier(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Character.isJavaIdentifierPart(c) || Character.isIdentifierIgnorable(c)) {
        return false;
      }
    }
    return !text.isEmpty() && Character.isJavaIdentifierStart(text.charAt(0));
  }

  static boolean isClassName(String text) {
    for (String part : text.split("\\.", -1)) {
      if (!isIdentifier(part)) {
        return false;
      }
    }
    return true;
  }

  /** Checks the name of a limit, a scope or a cluster. */
  static String requireName(String name, Node at) {
    if (name.length() > MAX_NAME_LENGTH || !consistsOf(name, LETTERS_AND_DIGITS + "._-")) {
      throw at.error(
          "%s cannot be a name. Use 1 to %s of the characters A-Z a-z 0-9 . _ -"
              .formatted(quote(name), MAX_NAME_LENGTH));
    }
    return name;
  }

  /** The choice that is the word or, failing that, differs from it only in letter case. */
  static @Nullable String find(List<String> choices, String word) {
    return choices.contains(word)
        ? word
        : choices.stream().filter(word::equalsIgnoreCase).findFirst().orElse(null);
  }

  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static List<String> spellings(Enum<?>[] constants) {
    List<String> spellings = new ArrayList<>();
    for (Enum<?> constant : constants) {
      spellings.add(spelling(constant));
    }
    return spellings;
  }

  static String unknown(String what, String word, Collection<String> known) {
    String hint = NearMisses.hint(strip(word), known);
    return "unknown %s %s.%s Use one of: %s."
        .formatted(what, quote(word), hint, String.join(", ", known));
  }

  static String quote(String text) {
    return '"' + show(text) + '"';
  }

  /** Cuts long text short, and spells out the characters that a terminal would hide or obey. */
  static String show(String text) {
    String start = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    return Printable.escaping(start, c -> c != ' ' && isSpace((char) c));
  }
}
