package dev.weir.binding;

import dev.weir.route.Glob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The globs of {@code operations}, in which a star stands for any text. */
final class OperationGlobs {
  private final Glob[] globs;

  /** A bit for each first character that can match. Most other operations stop at this. */
  private final long firstCharacters;

  OperationGlobs(List<String> patterns) {
    globs = new Glob[patterns.size()];
    long first = 0;
    for (int i = 0; i < globs.length; i++) {
      String pattern = patterns.get(i);
      globs[i] = new Glob(pattern);
      first |= pattern.isEmpty() || pattern.startsWith("*") ? -1 : 1L << pattern.charAt(0);
    }
    firstCharacters = first;
  }

  /** An operation that could not be read is covered; null, which is no operation, is not. */
  boolean covers(@Nullable Object operation) {
    if (!(operation instanceof String name)) {
      return operation != null;
    }
    if (!name.isEmpty() && (firstCharacters & 1L << name.charAt(0)) == 0) {
      return false;
    }
    for (Glob glob : globs) {
      if (glob.matches(name)) {
        return true;
      }
    }
    return false;
  }
}
