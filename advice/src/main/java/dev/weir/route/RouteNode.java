package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node of the trie of all routes: the segments that some of them begin with. */
final class RouteNode {
  /** A route that ends at a node, and the number of the list that it is in. */
  record End(Route route, int owner) {}

  final List<End> ends = new ArrayList<>();
  private final Map<String, RouteNode> children = new HashMap<>();

  /** Whether it stands for {@code **}, and so takes any further segment itself. */
  private final boolean repeats;

  RouteNode(boolean repeats) {
    this.repeats = repeats;
  }

  /** Made if there is none. */
  RouteNode child(String segment) {
    RouteNode child = children.get(segment);
    if (child == null) {
      child = new RouteNode(segment.equals(Route.ANY_SEGMENTS));
      children.put(segment, child);
    }
    return child;
  }

  /** Adds this node, and those that it leads to without a segment. */
  void enter(Set<RouteNode> reached) {
    RouteNode node = this;
    while (node != null && reached.add(node)) {
      node = node.children.get(Route.ANY_SEGMENTS);
    }
  }

  /** Adds the nodes that one more segment leads to. */
  void step(String segment, Set<RouteNode> reached) {
    if (repeats) {
      enter(reached);
    }
    for (String label : List.of(segment, Route.ONE_SEGMENT)) {
      RouteNode child = children.get(label);
      if (child != null) {
        child.enter(reached);
      }
    }
  }
}
