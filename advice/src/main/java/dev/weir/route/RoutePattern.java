package dev.weir.route;

import dev.weir.config.Route;
import org.jspecify.annotations.Nullable;

/** One route. It is matched against a path where that stands, so that nothing is allocated. */
final class RoutePattern {
  private final Route route;

  /** Null for each {@code **}. */
  private final @Nullable Glob[] globs;

  RoutePattern(Route route) {
    this.route = route;
    globs =
        route.segments().stream()
            .map(
                segment ->
                    segment.equals(Route.ANY_SEGMENTS)
                        ? null
                        : new Glob(Route.isNamed(segment) ? "*" : segment))
            .toArray(Glob[]::new);
  }

  /**
   * A route covers a path in any letter case, and excludes it only as it is spelt.
   *
   * @param maySkip whether it is enough that some of the segments match, in their order
   */
  boolean matches(String method, String path, boolean maySkip) {
    int next = 0;
    // On a mismatch only the latest ** takes one more segment, so the work stays linear.
    int afterStars = -1;
    int takenTo = 0;
    for (int at = startOf(path, 0); at < path.length(); ) {
      int end = endOf(path, at);
      Glob glob = next < globs.length ? globs[next] : null;
      if (next < globs.length && glob == null) {
        afterStars = ++next;
        takenTo = at;
      } else if (glob != null && glob.matches(path, at, end, !route.excludes())) {
        next++;
        at = startOf(path, end);
      } else if (maySkip) {
        at = startOf(path, end);
      } else if (afterStars >= 0) {
        next = afterStars;
        takenTo = startOf(path, endOf(path, takenTo));
        at = takenTo;
      } else {
        return false;
      }
    }
    while (next < globs.length && globs[next] == null) {
      next++;
    }
    return next == globs.length && hasMethod(method);
  }

  /** Some applications compare methods without regard to case. */
  private boolean hasMethod(String asked) {
    String method = route.method();
    return method == null
        || method.equalsIgnoreCase(asked)
        || (method.equals("GET") && asked.equalsIgnoreCase("HEAD"));
  }

  /** Where the next segment starts that is not empty, or else the path's length. */
  static int startOf(String path, int from) {
    int at = from;
    while (at < path.length() && path.charAt(at) == '/') {
      at++;
    }
    return at;
  }

  static int endOf(String path, int start) {
    int slash = path.indexOf('/', start);
    return slash < 0 ? path.length() : slash;
  }
}
