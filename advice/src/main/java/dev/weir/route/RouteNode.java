package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tree of routes, with one level for each segment. Wildcards let a path follow several branches
 * at once. The others are never looked at, so the number of routes hardly changes the cost.
 */
final class RouteNode {
  /** A route that ends at this node, and the number of its owner. */
  private record End(@Nullable String method, int owner) {
    boolean covers(String asked) {
      // Some applications compare methods without regard to case.
      return method == null
          || method.equalsIgnoreCase(asked)
          || (method.equals("GET") && asked.equalsIgnoreCase("HEAD"));
    }
  }

  /** A segment with a star in it, and the node that it leads to. */
  private record Wildcard(String segment, Glob glob, RouteNode node) {}

  private final List<End> ends = new ArrayList<>();
  private final Map<String, RouteNode> literals = new HashMap<>();
  private final List<Wildcard> wildcards = new ArrayList<>();
  private @Nullable RouteNode anySegments;

  /** Whether this node stands for {@code **}, and so takes any further segment itself. */
  private boolean repeats;

  void add(@Nullable String method, List<String> segments, int owner) {
    RouteNode node = this;
    for (String segment : segments) {
      node = node.child(segment);
    }
    node.ends.add(new End(method, owner));
  }

  private RouteNode child(String segment) {
    if (segment.equals(Route.ANY_SEGMENTS)) {
      anySegments = anySegments == null ? new RouteNode() : anySegments;
      anySegments.repeats = true;
      return anySegments;
    } else if (!segment.contains("*")) {
      return literals.computeIfAbsent(segment, unused -> new RouteNode());
    }
    for (Wildcard wildcard : wildcards) {
      if (wildcard.segment().equals(segment)) {
        return wildcard.node();
      }
    }
    RouteNode child = new RouteNode();
    wildcards.add(new Wildcard(segment, new Glob(segment), child));
    return child;
  }

  /**
   * The numbers of the owners whose routes match a request.
   *
   * @param maySkip whether it is enough that some of the segments match, in their order
   */
  BitSet owners(String method, List<String> segments, boolean maySkip) {
    List<RouteNode> reached = new ArrayList<>();
    enter(this, reached);
    for (int i = 0; i < segments.size() && !reached.isEmpty(); i++) {
      List<RouteNode> next = maySkip ? new ArrayList<>(reached) : new ArrayList<>();
      for (RouteNode node : reached) {
        enter(node.repeats ? node : null, next);
        enter(node.literals.get(segments.get(i)), next);
        for (Wildcard wildcard : node.wildcards) {
          enter(wildcard.glob().matches(segments.get(i)) ? wildcard.node() : null, next);
        }
      }
      reached = next;
    }
    BitSet owners = new BitSet();
    for (RouteNode node : reached) {
      for (End end : node.ends) {
        if (end.covers(method)) {
          owners.set(end.owner());
        }
      }
    }
    return owners;
  }

  /** A {@code **} that follows the node is reached with it, since it may stand for no segment. */
  private static void enter(@Nullable RouteNode node, List<RouteNode> reached) {
    if (node != null && !reached.contains(node)) {
      reached.add(node);
      enter(node.anySegments, reached);
    }
  }
}
