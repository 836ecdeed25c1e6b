package dev.weir.http;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routes at which password checks have been guarded. Clients write them, so few are kept. */
final class PasswordRoutes {
  private static final int MOST_ROUTES = 16;
  private static final int MOST_SEGMENTS = 6;
  private static final Pattern METHOD = Pattern.compile("GET|POST|PUT|PATCH|DELETE");

  /** Any other segment may be an id, a secret or an injection, and is shown as a wildcard. */
  private static final Pattern WORD = Pattern.compile("|[A-Z]?([a-z._-][A-Z]?){1,24}\\d?");

  private final Set<String> routes = new LinkedHashSet<>();

  synchronized List<String> all() {
    return List.copyOf(routes);
  }

  /**
   * @param password some applications take it in the path
   */
  synchronized void add(@Nullable String method, @Nullable String path, String password) {
    if (method == null || path == null || routes.size() == MOST_ROUTES) {
      return;
    }
    String[] segments = path.replaceFirst("^/", "").split("/+", MOST_SEGMENTS + 1);
    StringBuilder route = new StringBuilder(METHOD.matcher(method).matches() ? method + " " : "");
    for (int i = 0; i < segments.length; i++) {
      boolean isPlain = WORD.matcher(segments[i]).matches() && !segments[i].equals(password);
      route.append('/').append(i == MOST_SEGMENTS ? "**" : isPlain ? segments[i] : "*");
    }
    routes.add(route.toString());
  }
}
