package dev.weir.binding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The globs of {@code operations}, in which a star stands for any text. */
final class OperationGlobs {
  /** The globs split at their stars. */
  private final String[][] globs;

  /** A bit for each first character that can match. Most other operations stop at this. */
  private final long firstCharacters;

  OperationGlobs(List<String> patterns) {
    globs = new String[patterns.size()][];
    long first = 0;
    for (int i = 0; i < globs.length; i++) {
      globs[i] = patterns.get(i).split("\\*", -1);
      first |= globs[i][0].isEmpty() ? -1 : 1L << globs[i][0].charAt(0);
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
    for (String[] glob : globs) {
      if (glob.length == 1 ? glob[0].equals(name) : matches(glob, name)) {
        return true;
      }
    }
    return false;
  }

  /** Takes each part at its first fit, so the time is linear in what a client sends. */
  private static boolean matches(String[] parts, String name) {
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int from = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int at = name.indexOf(parts[i], from);
      if (at < 0) {
        return false;
      }
      from = at + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return name.length() - from >= last.length() && name.endsWith(last);
  }
}
