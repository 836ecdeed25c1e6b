package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the owners of the routes that cover a request. A path with escapes, parameters or dot
 * segments is covered if any way to read it is.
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
        (route.excludes() ? excluded : included).add(route.method(), route.segments(), owner);
      }
    }
  }

  /** The owners, in their order. The path has no query. */
  public List<T> match(String method, String path) {
    BitSet covering = new BitSet();
    for (List<String> segments : Readings.of(path)) {
      // Servers resolve dot segments before or after decoding, merging slashes and dropping
      // parameters, or not at all. Each way leaves some of the segments, in their order.
      boolean hasDots = segments.contains(".") || segments.contains("..");
      if (hasDots && segments.size() > MAX_DOTTED_SEGMENTS) {
        return owners;
      }
      BitSet found = included.owners(method, segments, hasDots);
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
}
