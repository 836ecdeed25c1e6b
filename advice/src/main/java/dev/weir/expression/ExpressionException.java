package dev.weir.expression;

import dev.weir.config.NearMisses;
import java.util.Collection;
import java.util.List;

/** A fault in an expression. Its message names types and members, never a run-time value. */
public final class ExpressionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean absent;

  public ExpressionException(String message) {
    this(message, false);
  }

  private ExpressionException(String message, boolean absent) {
    super(message);
    this.absent = absent;
  }

  /** For a class or member that another version of the host might have. */
  static ExpressionException absent(String message) {
    return new ExpressionException(message, true);
  }

  boolean isAbsent() {
    return absent;
  }

  /** Returns the end of a message that suggests near misses, or nothing if there are none. */
  static String didYouMean(String name, Collection<String> known) {
    List<String> near = NearMisses.closest(name, known);
    return near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?";
  }
}
