package dev.weir.route;

import dev.weir.config.Route;
import dev.weir.route.RouteNode.Entry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owners of the routes that cover a request. A plain path that none covers allocates
 * nothing.
 *
 * <p>Servers differ in what they make of escapes, parameters, dot segments and letter case. So a
 * path is covered if any way to read it is, and excluded only as it is spelled.
 */
public final class RouteTable<T> {
  /** Bounds the work on a path with dot segments. A longer one matches every route. */
  private static final int MAX_DOTTED_SEGMENTS = 64;

  private final List<T> owners;
  private final List<Entry> entries = new ArrayList<>();
  private final RouteNode index = new RouteNode();

  public RouteTable(List<T> candidates, Function<T, List<Route>> routesOf) {
    owners = candidates.stream().filter(owner -> !routesOf.apply(owner).isEmpty()).toList();
    for (int owner = 0; owner < owners.size(); owner++) {
      List<RoutePattern> exclusions = new ArrayList<>();
      for (Route route : routesOf.apply(owners.get(owner))) {
        if (route.excludes()) {
          exclusions.add(new RoutePattern(route));
        } else {
          Entry entry = new Entry(new RoutePattern(route), owner, exclusions);
          entries.add(entry);
          index.add(route.segments(), entry);
        }
      }
    }
  }

  /**
   * The owners, in their order. The path has no query. A request whose method or path could not be
   * read is covered by every route.
   *
   * @param handlerPath another path under which the server may serve the request
   */
  public List<T> match(
      @Nullable String method, @Nullable String path, @Nullable String handlerPath) {
    if (method == null || path == null || owners.isEmpty()) {
      return owners;
    }
    BitSet found = addOwners(method, path, null, null);
    if (handlerPath != null) {
      found = addOwners(method, handlerPath, path, found);
    }
    if (found == null) {
      return List.of();
    }
    List<T> matched = new ArrayList<>(found.cardinality());
    for (int owner = found.nextSetBit(0); owner >= 0; owner = found.nextSetBit(owner + 1)) {
      matched.add(owners.get(owner));
    }
    return matched;
  }

  /**
   * @param spelt the path that exclusions are held against, if it is another
   */
  private @Nullable BitSet addOwners(
      String method, String path, @Nullable String spelt, @Nullable BitSet found) {
    if (Readings.isPlain(path)) {
      return index.addOwners(method, path, 0, spelt == null ? path : spelt, found);
    }
    for (List<String> segments : Readings.of(path)) {
      String reading = String.join("/", segments);
      if (!segments.contains(".") && !segments.contains("..")) {
        found = index.addOwners(method, reading, 0, spelt == null ? reading : spelt, found);
        continue;
      }
      // Servers resolve dot segments before or after decoding, merging slashes and dropping
      // parameters, or not at all. Each way leaves some of the segments, in their order.
      for (Entry entry : entries) {
        if (segments.size() > MAX_DOTTED_SEGMENTS
            || entry.pattern().matches(method, reading, true)) {
          found = found == null ? new BitSet() : found;
          found.set(entry.owner());
        }
      }
    }
    return found;
  }
}
