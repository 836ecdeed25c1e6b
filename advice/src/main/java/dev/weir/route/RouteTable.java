package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owners of the routes that cover a request.
 *
 * <p>Servers differ in what they make of escapes, parameters, dot segments and letter case. So a
 * path is covered if any way to read it is, and excluded only as it is spelled.
 */
public final class RouteTable<T> {
  /** Bounds the work on a path with dot segments. A longer one matches every route. */
  private static final int MAX_DOTTED_SEGMENTS = 64;

  private final List<T> owners;
  private final RouteNode included = new RouteNode();
  private final RouteNode excluded = new RouteNode();

  public RouteTable(List<T> candidates, Function<T, List<Route>> routesOf) {
    owners = candidates.stream().filter(owner -> !routesOf.apply(owner).isEmpty()).toList();
    for (int owner = 0; owner < owners.size(); owner++) {
      for (Route route : routesOf.apply(owners.get(owner))) {
        if (route.excludes()) {
          excluded.add(route.method(), route.segments(), owner);
        } else {
          included.add(route.method(), withoutCase(route.segments()), owner);
        }
      }
    }
  }

  /**
   * The owners, in their order. The path has no query. A request whose method or path could not be
   * read is covered by every route.
   *
   * @param handlerPath of a handler that the server also gives every path that begins with it
   */
  public List<T> match(
      @Nullable String method, @Nullable String path, @Nullable String handlerPath) {
    if (method == null || path == null) {
      return owners;
    }
    BitSet covering = new BitSet();
    for (List<String> segments : Readings.of(path)) {
      // Servers resolve dot segments before or after decoding, merging slashes and dropping
      // parameters, or not at all. Each way leaves some of the segments, in their order.
      boolean hasDots = segments.contains(".") || segments.contains("..");
      if (hasDots && segments.size() > MAX_DOTTED_SEGMENTS) {
        return owners;
      }
      BitSet found = included.owners(method, withoutCase(segments), hasDots);
      if (handlerPath != null) {
        found.or(included.owners(method, withoutCase(Readings.of(handlerPath).get(0)), false));
      }
      if (!hasDots && !found.isEmpty()) {
        found.andNot(excluded.owners(method, segments, false));
      }
      covering.or(found);
    }
    List<T> matched = new ArrayList<>(covering.cardinality());
    for (int owner = covering.nextSetBit(0); owner >= 0; owner = covering.nextSetBit(owner + 1)) {
      matched.add(owners.get(owner));
    }
    return matched;
  }

  /** Servers compare letter by letter, so a dotted capital I and a dotless small one are an i. */
  private static List<String> withoutCase(List<String> segments) {
    List<String> folded = new ArrayList<>(segments.size());
    for (String segment : segments) {
      folded.add(segment.replace('İ', 'i').replace('ı', 'i').toLowerCase(Locale.ROOT));
    }
    return folded;
  }
}
