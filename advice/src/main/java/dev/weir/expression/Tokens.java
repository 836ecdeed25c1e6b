package dev.weir.expression;

import dev.weir.expression.Token.Kind;
import java.util.List;

/** A cursor over tokens, which explains the ones that come where they should not. */
final class Tokens {
  private final List<Token> tokens;
  private int position;

  Tokens(String source) {
    tokens = Lexer.split(source);
  }

  Token peek() {
    return tokens.get(position);
  }

  boolean atEnd() {
    return peek().kind() == Kind.END;
  }

  Token next() {
    return tokens.get(position++);
  }

  boolean accept(String text) {
    boolean found = peek().is(text);
    if (found) {
      position++;
    }
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw unexpected("'" + text + "'");
    }
  }

  String word(String expected) {
    if (peek().kind() != Kind.WORD) {
      throw unexpected(expected);
    }
    return next().text();
  }

  ExpressionException unexpected(String expected) {
    Token token = peek();
    return token.error(
        switch (token.text()) {
          case "=" -> "there is no assignment; compare with ==, or name a value with let";
          case "===", "!==" -> "write == or !=, which compare by value";
          case "->", "::" -> "there are no lambdas or method references; call a method of the host";
          case "?." -> "write a plain dot: a call or field on null gives null";
          case "&", "|" -> "there are no bitwise operators; write && or ||";
          case "-", "*", "/", "%" -> "the only arithmetic is + and unary -; call a method of Math";
          default -> "expected " + expected + " but found " + describe(token);
        });
  }

  private static String describe(Token token) {
    return switch (token.kind()) {
      case END -> "the end";
      case LITERAL -> "a literal";
      case WORD, SYMBOL -> Operations.quote(token.text());
    };
  }
}
