package dev.weir.expression;

import dev.weir.config.NearMisses;
import java.util.Collection;
import java.util.List;

/** A fault in an expression. Its message names types and members, never a run-time value. */
public class ExpressionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** For a class or member that another version of the host might have. */
  static final class Absent extends ExpressionException {
    private static final long serialVersionUID = 1;

    Absent(String message) {
      super(message);
    }
  }

  public ExpressionException(String message) {
    super(message);
  }

  /** Returns the end of a message that suggests near misses, or nothing if there are none. */
  static String didYouMean(String name, Collection<String> known) {
    List<String> near = NearMisses.closest(name, known);
    return near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?";
  }
}
