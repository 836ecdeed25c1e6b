package dev.weir.caller;

import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Visits a header's lines from first to last, in whatever container the host keeps them. */
interface HeaderLines<T> {
  /** The state before the first line, and so the result for a header that was not sent. */
  int ABSENT = -1;

  /** Indexing saves an iterator, but is quadratic in a long linked list. */
  int MAX_INDEXED = 16;

  /** Returns the state after this line. */
  int visit(int state, String line, T into);

  /** Returns the state after the last line. Throws if the host's code did. */
  default int read(HeaderReader headers, @Nullable Object request, String name, T into) {
    return visitAny(ABSENT, headers.read(request, name), into);
  }

  default int visitAny(int state, @Nullable Object value, T into) {
    if (value instanceof String line) {
      return visit(state, line, into);
    } else if (value == HeaderReader.FAILED) {
      throw new IllegalStateException("The header expression failed");
    }
    return value == null ? state : visitContainer(state, value, into);
  }

  private int visitContainer(int state, Object value, T into) {
    if (value instanceof Object[] lines) {
      for (Object line : lines) {
        state = visitAny(state, line, into);
      }
    } else if (value instanceof List<?> lines && lines.size() <= MAX_INDEXED) {
      for (int i = 0; i < lines.size(); i++) {
        state = visitAny(state, lines.get(i), into);
      }
    } else if (value instanceof Enumeration<?> lines) {
      while (lines.hasMoreElements()) {
        state = visitAny(state, lines.nextElement(), into);
      }
    } else if (value instanceof Iterable<?> lines) {
      for (Object line : lines) {
        state = visitAny(state, line, into);
      }
    } else if (value instanceof Optional<?> optional) {
      state = visitAny(state, optional.orElse(null), into);
    } else {
      state = visit(state, value.toString(), into);
    }
    return state;
  }
}
