package dev.weir.login;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** One call of a hook's method, through which a request and its response are read. */
public interface HookCall {
  /** Evaluates one of the hook's terms. A failure is counted as a fault, and nothing is thrown. */
  @Nullable Object get(String term, @Nullable Object value);

  /** A condition that fails holds, so that it lets no request past. */
  default boolean holds(String term) {
    Object value = get(term, null);
    return value != null && !value.equals(false);
  }

  default String text(String term) {
    return get(term, null) instanceof String text ? text : "";
  }

  /** All lines of a header: the response's in a hook of that step, and otherwise the request's. */
  @SuppressWarnings("unchecked") // Every stack gives a header's lines as strings.
  default @Nullable String header(String name) {
    return get("headers", name) instanceof Collection<?> lines && !lines.isEmpty()
        ? String.join("\n", (Collection<String>) lines)
        : null;
  }
}
