package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index of routes, with one level for each segment before a {@code **}. A path is matched only
 * against the routes on its way, so the number of the others hardly changes the cost.
 */
final class RouteNode {
  /** The bit that makes an ASCII letter a small one. */
  private static final int LOWER_CASE = 0x20;

  /** A route, the number of its owner, and that owner's exclusions. */
  record Entry(RoutePattern pattern, int owner, List<RoutePattern> exclusions) {
    boolean excludes(String method, String path) {
      for (int i = 0; i < exclusions.size(); i++) {
        if (exclusions.get(i).matches(method, path, false)) {
          return true;
        }
      }
      return false;
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  /** Sorted. Segments whose hashes collide share a child, which only makes for more candidates. */
  private int[] hashes = {};

  private final List<RouteNode> children = new ArrayList<>();
  private @Nullable RouteNode wildcard;

  void add(List<String> segments, Entry entry) {
    if (segments.isEmpty() || segments.get(0).equals(Route.ANY_SEGMENTS)) {
      entries.add(entry);
    } else {
      child(segments.get(0)).add(segments.subList(1, segments.size()), entry);
    }
  }

  private RouteNode child(String segment) {
    if (segment.contains("*") || Route.isNamed(segment)) {
      wildcard = wildcard == null ? new RouteNode() : wildcard;
      return wildcard;
    }
    int hash = hashOf(segment, 0, segment.length());
    if (Arrays.binarySearch(hashes, hash) < 0) {
      hashes = Arrays.copyOf(hashes, hashes.length + 1);
      hashes[hashes.length - 1] = hash;
      Arrays.sort(hashes);
      children.add(Arrays.binarySearch(hashes, hash), new RouteNode());
    }
    return children.get(Arrays.binarySearch(hashes, hash));
  }

  /**
   * Adds the owners that cover a path.
   *
   * @param from where the segments begin that are below this node
   * @param spelt the path that exclusions are held against
   * @param found null until there is an owner to put into it
   */
  @Nullable BitSet addOwners(
      String method, String path, int from, String spelt, @Nullable BitSet found) {
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.pattern().matches(method, path, false) && !entry.excludes(method, spelt)) {
        found = found == null ? new BitSet() : found;
        found.set(entry.owner());
      }
    }
    int start = RoutePattern.startOf(path, from);
    int end = RoutePattern.endOf(path, start);
    if (start == end) {
      return found;
    }
    int index = hashes.length == 0 ? -1 : Arrays.binarySearch(hashes, hashOf(path, start, end));
    if (index >= 0) {
      found = children.get(index).addOwners(method, path, end, spelt, found);
    }
    return wildcard == null ? found : wildcard.addOwners(method, path, end, spelt, found);
  }

  /** Servers compare letter by letter, so a dotted capital I and a dotless small one are an i. */
  private static int hashOf(String path, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      char letter = path.charAt(i);
      int plain = letter < 0x80 ? letter : Character.toLowerCase(Character.toUpperCase(letter));
      hash = 31 * hash + (plain | LOWER_CASE);
    }
    return hash;
  }
}
