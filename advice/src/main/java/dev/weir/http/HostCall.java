package dev.weir.http;

import dev.weir.config.RouteHook.Term;
import org.jspecify.annotations.Nullable;

/** One call of a hook's method, through which a request is read and answered. Nothing throws. */
public interface HostCall {
  /** Whether the hook has the term. */
  boolean has(Term term);

  /**
   * Evaluates a term. A failure is counted as a fault, and gives {@code HeaderReader.FAILED}.
   *
   * @param variables the values of the term's own variables
   */
  @Nullable Object get(Term term, @Nullable Object... variables);

  /** A term's value as text; null if it has none or has failed. */
  @Nullable String text(Term term, @Nullable Object... variables);
}
