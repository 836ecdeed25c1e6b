package dev.weir.config;

import java.math.BigInteger;

/**
 * Respells the parts of JSON5 that Jackson has no switch for: hexadecimal numbers, a signed NaN,
 * line continuations, the escapes {@code \x}, {@code \v} and {@code \0}, escapes in bare keys, and
 * Unicode spaces. Every token stays on its line, so Jackson's line numbers are the user's.
 *
 * <p>It knows where strings and comments start, so it also reports those that never end. No message
 * quotes the file, which may hold secrets.
 */
final class Json5Filter {
  private static final String PUNCTUATION = "{}[]:,/\"'";
  private static final String SMART_QUOTE_FIX =
      "a typographic quote cannot open or close a string. Replace it with a plain \" or '.";

  /** Longer hexadecimal numbers are beyond a double, and slow to convert. */
  private static final String HEXADECIMAL = "0[xX]\\p{XDigit}{1,256}";

  private final Source source;
  private final String text;
  private final StringBuilder out;
  private int position;
  private int line = 1;

  Json5Filter(Source source, String text) {
    this.source = source;
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.out = new StringBuilder(text.length());
  }

  String run() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (c == '"' || c == '\'') {
        string(c);
      } else if (text.startsWith("//", position)) {
        lineComment();
      } else if (text.startsWith("/*", position)) {
        blockComment();
      } else if (Words.isSpace(c)) {
        blankUpTo(position + 1);
      } else if (PUNCTUATION.indexOf(c) >= 0) {
        out.append(text.charAt(position++));
      } else {
        bareWord();
      }
    }
    return out.toString();
  }

  private void string(char quote) {
    int start = position;
    int firstLine = line;
    out.append(text.charAt(position++));
    while (position < text.length() && text.charAt(position) != '\n') {
      char c = text.charAt(position++);
      if (c == '\\' && position < text.length()) {
        escape(text.charAt(position++));
        continue;
      }
      out.append(c);
      if (c == quote) {
        out.append("\n".repeat(line - firstLine));
        return;
      }
    }
    throw source.error(
        firstLine,
        hasSmartQuote(text.substring(start, position))
            ? SMART_QUOTE_FIX
            : "a string is not closed on its line. Add the closing quote.");
  }

  private void escape(char c) {
    switch (c) {
      case '\n' -> line++;
      case '\u2028', '\u2029' -> {}
      case 'x' -> out.append("\\u00");
      case 'v' -> out.append("\\u000b");
      case '0' -> out.append("\\u0000");
      default -> {
        // JSON5 drops such a backslash, which would turn C:\logs into C:logs without a word.
        if (!source.foreign() && "\"'\\/bfnrtu".indexOf(c) < 0) {
          throw source.error(line, SyntaxErrors.BAD_ESCAPE);
        }
        out.append('\\').append(c);
      }
    }
  }

  private void lineComment() {
    while (position < text.length() && !endsLine(text.charAt(position))) {
      position++;
    }
  }

  private static boolean endsLine(char c) {
    return c == '\n' || c == '\u2028' || c == '\u2029';
  }

  private void blockComment() {
    int end = text.indexOf("*/", position + 2);
    if (end < 0) {
      throw source.error(line, "a comment is never closed. End it with */.");
    }
    blankUpTo(end + 2);
  }

  private void blankUpTo(int end) {
    out.append(' ');
    while (position < end) {
      if (text.charAt(position++) == '\n') {
        out.append('\n');
        line++;
      }
    }
  }

  private void bareWord() {
    int start = position;
    while (position < text.length()
        && !Words.isSpace(text.charAt(position))
        && PUNCTUATION.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    String word = text.substring(start, position);
    if (hasSmartQuote(word)) {
      throw source.error(line, SMART_QUOTE_FIX);
    }
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '\0' || c == Words.UNDECODED) {
        throw source.error(line, SyntaxErrors.BAD_ENCODING);
      }
      if (Character.isISOControl(c)) {
        throw source.error(
            line, "there is a control character, such as a terminal's colour code. Remove it.");
      }
    }
    if (word.startsWith("#")) {
      throw source.error(line, "# does not start a comment. Use // or /* */.");
    }
    out.append(respell(word));
  }

  private static String respell(String word) {
    if (word.contains("\\u")) {
      return '"' + word + '"';
    }
    String unsigned = word.startsWith("+") || word.startsWith("-") ? word.substring(1) : word;
    if (unsigned.equals("NaN")) {
      return unsigned;
    }
    if (unsigned.startsWith("0") && unsigned.matches(HEXADECIMAL)) {
      return (word.startsWith("-") ? "-" : "") + new BigInteger(unsigned.substring(2), 16);
    }
    return word;
  }

  /**
   * Searches no string of these: once a JVM has worked on text beyond Latin-1, its compiler makes
   * all of the host's string code ready for more, and slower.
   */
  private static boolean hasSmartQuote(String text) {
    for (int i = 0; i < text.length(); i++) {
      switch (text.charAt(i)) {
        case '\u2018', '\u2019', '\u201a', '\u201c', '\u201d', '\u201e', '\u00ab', '\u00bb' -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }
}
