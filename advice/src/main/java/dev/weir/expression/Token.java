package dev.weir.expression;

import org.jspecify.annotations.Nullable;

/** A piece of source text. Only a literal has a value; columns start at 1. */
record Token(Kind kind, String text, @Nullable Object value, int column) {
  enum Kind {
    WORD,
    LITERAL,
    SYMBOL,
    END
  }

  boolean is(String wordOrSymbol) {
    return text.equals(wordOrSymbol);
  }

  ExpressionException error(String problem) {
    return errorAt(column, problem);
  }

  static ExpressionException errorAt(int column, String problem) {
    return new ExpressionException("column " + column + ": " + problem);
  }
}
