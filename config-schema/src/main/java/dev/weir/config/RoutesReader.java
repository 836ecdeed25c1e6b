package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a limit's {@code routes}, and rejects those that no request could match. */
final class RoutesReader {
  /** Those of HTTP and WebDAV. Any other is far likelier to be a slip than meant. */
  private static final List<String> METHODS =
      List.of(
          ("GET HEAD POST PUT PATCH DELETE OPTIONS TRACE CONNECT QUERY PROPFIND PROPPATCH MKCOL"
                  + " COPY MOVE LOCK UNLOCK REPORT SEARCH")
              .split(" "));

  private RoutesReader() {}

  static List<Route> read(@Nullable Node list) {
    if (list == null) {
      return List.of();
    }
    List<Route> routes = list.items().stream().map(RoutesReader::route).toList();
    if (routes.stream().allMatch(Route::excludes)) {
      throw list.error("this would match no request. Add a route without \"!\", such as \"/**\".");
    }
    return routes;
  }

  static Route route(Node item) {
    String text = item.string();
    boolean excludes = text.startsWith("!");
    text = Words.strip(excludes ? text.substring(1) : text);
    int slash = text.indexOf('/');
    if (slash < 0 || (slash > 0 && !Words.isSpace(text.charAt(slash - 1)))) {
      throw item.error(
          "a route is an optional \"!\", an optional method, and a path that starts with \"/\"."
              + " Write it as in \"/api/**\", \"POST /login\" or \"!GET /api/health\".");
    }
    String method = slash == 0 ? null : method(Words.strip(text.substring(0, slash)), item);
    List<String> segments = new ArrayList<>();
    for (String segment : text.substring(slash).split("/", -1)) {
      String fault = faultOf(segment);
      if (fault != null) {
        throw item.error(Words.quote(segment) + " cannot be in a route. " + fault);
      }
      if (!segment.isEmpty()) {
        segments.add(segment);
      }
    }
    return new Route(excludes, method, List.copyOf(segments));
  }

  private static String method(String word, Node item) {
    String method = word.toUpperCase(Locale.ROOT);
    if (!METHODS.contains(method)) {
      throw item.error(
          Words.unknown("method", word, METHODS) + " A route has one method, or none for all.");
    }
    return method;
  }

  private static @Nullable String faultOf(String segment) {
    if (segment.equals(Route.ANY_SEGMENTS) || segment.matches("\\{\\w+}")) {
      return null;
    } else if (hasAny(segment, "{}") || segment.startsWith(":")) {
      return "Write * or {name} for one segment, or ** for any number.";
    } else if (segment.contains(Route.ANY_SEGMENTS)) {
      return "Two stars stand for whole segments: write \"/files/**\" or \"/files*\".";
    } else if (hasAny(segment, "?#;")) {
      return "Only the path is matched: leave out the query and any parameters.";
    } else if (hasAny(segment, "%\\")) {
      return "Write the path without escapes, and with \"/\" between its segments.";
    } else if (segment.equals(".") || segment.equals("..")) {
      return "Write the path that it leads to.";
    } else if (segment.endsWith(",") || !segment.equals(Words.strip(segment))) {
      return "Give each route a string of its own, as in [\"/a\", \"/b\"].";
    }
    return null;
  }

  private static boolean hasAny(String text, String characters) {
    return characters.chars().anyMatch(c -> text.indexOf(c) >= 0);
  }
}
