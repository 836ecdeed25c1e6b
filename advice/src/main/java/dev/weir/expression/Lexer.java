package dev.weir.expression;

import dev.weir.expression.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Splits source text into tokens. Symbols that the language lacks are left to the parser. */
final class Lexer {
  /** Several screens of text: anything longer belongs in a method of the host. */
  static final int MAX_LENGTH = 4096;

  private static final List<String> LONG_SYMBOLS =
      List.of("===", "!==", "==", "!=", "<=", ">=", "&&", "||", "->", "::", "?.");
  private static final String ESCAPES = "btnfrs0\"'\\";
  private static final String ESCAPED = "\b\t\n\f\r \0\"'\\";

  private final String source;
  private int position;

  private Lexer(String source) {
    this.source = source;
  }

  /** Returns the tokens, the last of which is {@link Kind#END}. */
  static List<Token> split(String source) {
    if (source.length() > MAX_LENGTH) {
      throw Token.errorAt(
          MAX_LENGTH + 1, "longer than " + MAX_LENGTH + " characters; move logic into the host");
    }
    Lexer lexer = new Lexer(source);
    List<Token> tokens = new ArrayList<>();
    Token token;
    do {
      token = lexer.next();
      tokens.add(token);
    } while (token.kind() != Kind.END);
    return tokens;
  }

  private Token next() {
    while (Character.isWhitespace(peek(0))) {
      position++;
    }
    int start = position;
    if (position == source.length()) {
      return token(Kind.END, start, null);
    } else if (peek(0) == '\'' || peek(0) == '"') {
      return token(Kind.LITERAL, start, string());
    } else if (isDigit(peek(0))) {
      return token(Kind.LITERAL, start, number());
    } else if (Character.isJavaIdentifierStart(peek(0))) {
      return word();
    }
    position += symbolLength();
    return token(Kind.SYMBOL, start, null);
  }

  private Token token(Kind kind, int start, @Nullable Object value) {
    return new Token(kind, source.substring(start, position), value, start + 1);
  }

  private int symbolLength() {
    for (String symbol : LONG_SYMBOLS) {
      if (source.startsWith(symbol, position)) {
        return symbol.length();
      }
    }
    return 1;
  }

  private Token word() {
    int start = position;
    skipWord();
    String word = source.substring(start, position);
    return switch (word) {
      case "true", "false" -> token(Kind.LITERAL, start, Boolean.valueOf(word));
      case "null" -> token(Kind.LITERAL, start, null);
      default -> token(Kind.WORD, start, null);
    };
  }

  private void skipWord() {
    while (Character.isJavaIdentifierPart(peek(0)) && !Character.isIdentifierIgnorable(peek(0))) {
      position++;
    }
  }

  private Number number() {
    int start = position;
    skipWord();
    if (peek(0) == '.' && isDigit(peek(1))) {
      position++;
      skipWord();
    }
    boolean hex = source.regionMatches(true, start, "0x", 0, 2);
    if (!hex && Character.toLowerCase(peek(-1)) == 'e' && (peek(0) == '-' || peek(0) == '+')) {
      position++;
      skipWord();
    }
    String text = source.substring(start, position).replace("_", "").toLowerCase(Locale.ROOT);
    if (text.length() > 1 && text.charAt(0) == '0' && isDigit(text.charAt(1))) {
      throw Token.errorAt(start + 1, "there are no octal numbers; drop the leading 0");
    }
    try {
      if (!hex && (text.contains(".") || text.contains("e") || text.endsWith("d"))) {
        return Double.valueOf(text);
      }
      boolean isLong = text.endsWith("l");
      long value = Long.decode(isLong ? text.substring(0, text.length() - 1) : text);
      return isLong ? Long.valueOf(value) : Operations.narrow(value);
    } catch (NumberFormatException e) {
      throw Token.errorAt(
          start + 1, "this number is malformed or too large; write it as 42, 42L, 0x2A or 4.2");
    }
  }

  private String string() {
    int start = position;
    char quote = source.charAt(position++);
    StringBuilder text = new StringBuilder();
    while (position < source.length()) {
      char c = source.charAt(position++);
      if (c == quote) {
        return text.toString();
      }
      text.append(c == '\\' ? escape() : c);
    }
    throw Token.errorAt(start + 1, "this string never ends; close it with " + quote);
  }

  private char escape() {
    int known = ESCAPES.indexOf(peek(0));
    if (known >= 0) {
      position++;
      return ESCAPED.charAt(known);
    }
    boolean unicode = peek(0) == 'u';
    for (int i = 1; i <= 4; i++) {
      unicode &= HexFormat.isHexDigit(peek(i));
    }
    if (!unicode) {
      throw Token.errorAt(position, "unknown escape; write \\\\ for a backslash");
    }
    position += 5;
    return (char) HexFormat.fromHexDigits(source, position - 4, position);
  }

  /** Returns NUL past the end, which belongs to no token. */
  private char peek(int ahead) {
    return position + ahead < source.length() ? source.charAt(position + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
