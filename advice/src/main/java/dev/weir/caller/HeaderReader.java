package dev.weir.caller;

import dev.weir.config.Value;
import org.jspecify.annotations.Nullable;

/** Reads a header from the host's own request object. */
public interface HeaderReader {
  /** For a binding that has no headers. */
  HeaderReader NONE = (request, name) -> null;

  /** What {@link #read} returns when the user's expression threw. */
  Object FAILED = new Object();

  /**
   * Returns null, {@link #FAILED}, one value, or an array, {@code Iterable}, {@code Enumeration} or
   * {@code Optional} of values. A value is read by its {@code toString}.
   */
  @Nullable Object read(@Nullable Object request, String name);

  /** A value that is no header. Only a request on a route has any. */
  default @Nullable String valueOf(@Nullable Object request, Value value) {
    return read(request, value.name()) instanceof String text ? text : null;
  }
}
