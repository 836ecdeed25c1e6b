package dev.weir.route;

import dev.weir.config.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owners of the routes that cover a request.
 *
 * <p>The routes form a trie, in which wildcards let a path reach several nodes at once. Each such
 * set of nodes is a state of an automaton that is built as requests need it. So a usual path costs
 * two look-ups a segment and allocates nothing, however many routes there are.
 *
 * <p>A path with escapes, parameters or dot segments is covered if any way to read it is.
 */
public final class RouteTable<T> {
  /**
   * Clients choose the paths. Past this many nodes in remembered steps, steps are worked out anew.
   */
  private static final int MAX_REMEMBERED = 1 << 17;

  /** Bounds the work on a path with dot segments. A longer one matches every route. */
  private static final int MAX_DOTTED_SEGMENTS = 64;

  /** Stands for every method that no route names. */
  private static final String OTHER_METHOD = "";

  private final List<T> owners;
  private final Set<String> methods = new HashSet<>(Set.of("HEAD"));
  private final Set<RouteNode> allEnds = new HashSet<>();
  private final Literals literals;
  private final Map<Set<RouteNode>, State> states = new ConcurrentHashMap<>();
  private final AtomicInteger remembered = new AtomicInteger();
  private final State start;

  public RouteTable(List<T> owners, Function<T, List<Route>> routesOf) {
    this.owners = List.copyOf(owners);
    RouteNode root = new RouteNode(false);
    Set<String> segments = new HashSet<>();
    for (int owner = 0; owner < owners.size(); owner++) {
      for (Route route : routesOf.apply(owners.get(owner))) {
        RouteNode node = root;
        for (String segment : route.segments()) {
          node = node.child(segment);
        }
        node.ends.add(new RouteNode.End(route, owner));
        allEnds.add(node);
        segments.addAll(route.segments());
        methods.add(route.method() == null ? OTHER_METHOD : route.method());
      }
    }
    segments.removeAll(Set.of(Route.ONE_SEGMENT, Route.ANY_SEGMENTS));
    literals = new Literals(segments);
    Set<RouteNode> first = new HashSet<>();
    root.enter(first);
    start = new State(first);
  }

  /** The owners, in their order. The path has no query. */
  public List<T> match(String method, String path) {
    State state = start;
    int from = 0;
    int hash = 0;
    for (int at = 0; at <= path.length(); at++) {
      char c = at < path.length() ? path.charAt(at) : '/';
      if (c == '%' || c == ';' || c == '\\' || (c == '/' && isDots(path, from, at))) {
        return matchUnusual(known(method), path);
      } else if (c != '/') {
        hash = 31 * hash + c;
      } else {
        state = at == from ? state : state.after(literals.find(path, from, at, hash));
        from = at + 1;
        hash = 0;
      }
    }
    return state.forEveryMethod != null ? state.forEveryMethod : state.owners(known(method));
  }

  private String known(String method) {
    // Some applications compare methods without regard to case.
    String upper = method.toUpperCase(Locale.ROOT);
    return methods.contains(upper) ? upper : OTHER_METHOD;
  }

  private static boolean isDots(String path, int from, int to) {
    return to > from && to - from <= 2 && path.charAt(from) == '.' && path.charAt(to - 1) == '.';
  }

  private List<T> matchUnusual(String method, String path) {
    BitSet covering = new BitSet();
    for (List<String> segments : Readings.of(path)) {
      if (segments.contains(".") || segments.contains("..")) {
        covering.or(ownersAt(reachedByAnyOf(segments), method, false));
      } else {
        State state = start;
        for (String segment : segments) {
          state = state.after(literals.find(segment));
        }
        covering.or(state.covering(method));
      }
    }
    return ownersIn(covering);
  }

  /**
   * Servers resolve dot segments before or after decoding, merging slashes and dropping parameters,
   * or not at all. Each way leaves some of the segments, in their order.
   */
  private Set<RouteNode> reachedByAnyOf(List<String> segments) {
    if (segments.size() > MAX_DOTTED_SEGMENTS) {
      return allEnds;
    }
    Set<RouteNode> reached = new HashSet<>(start.nodes);
    for (String segment : segments) {
      reached.addAll(step(reached, literals.find(segment)));
    }
    return reached;
  }

  private static Set<RouteNode> step(Set<RouteNode> nodes, String segment) {
    Set<RouteNode> reached = new HashSet<>();
    for (RouteNode node : nodes) {
      node.step(segment, reached);
    }
    return reached;
  }

  private static BitSet ownersAt(Set<RouteNode> nodes, String method, boolean excluding) {
    BitSet found = new BitSet();
    for (RouteNode node : nodes) {
      for (RouteNode.End end : node.ends) {
        String named = end.route().method();
        if (end.route().excludes() == excluding
            && (named == null
                || named.equals(method)
                || (named.equals("GET") && method.equals("HEAD")))) {
          found.set(end.owner());
        }
      }
    }
    return found;
  }

  private List<T> ownersIn(BitSet numbers) {
    List<T> found = new ArrayList<>();
    for (int owner = numbers.nextSetBit(0); owner >= 0; owner = numbers.nextSetBit(owner + 1)) {
      found.add(owners.get(owner));
    }
    return List.copyOf(found);
  }

  /** All nodes that the segments so far have reached. */
  private final class State {
    final Set<RouteNode> nodes;
    private final Map<String, State> bySegment = new ConcurrentHashMap<>();
    private final Map<String, List<T>> byMethod = new ConcurrentHashMap<>();

    /** Null if a route that ends here names a method. */
    final @Nullable List<T> forEveryMethod;

    /**
     * The commonest step, kept where it costs no look-up. A thread that misses it learns it again.
     */
    private @Nullable State afterOther;

    State(Set<RouteNode> nodes) {
      this.nodes = nodes;
      boolean namesMethod = false;
      for (RouteNode node : nodes) {
        for (RouteNode.End end : node.ends) {
          namesMethod |= end.route().method() != null;
        }
      }
      forEveryMethod = namesMethod ? null : ownersIn(covering(OTHER_METHOD));
    }

    State after(String literal) {
      State known = literal.equals(Literals.OTHER) ? afterOther : bySegment.get(literal);
      return known != null ? known : learn(literal);
    }

    private State learn(String literal) {
      State next = new State(step(nodes, literal));
      if (remembered.get() < MAX_REMEMBERED) {
        remembered.addAndGet(1 + next.nodes.size());
        State same = states.putIfAbsent(next.nodes, next);
        next = same == null ? next : same;
        if (literal.equals(Literals.OTHER)) {
          afterOther = next;
        } else {
          bySegment.put(literal, next);
        }
      }
      return next;
    }

    List<T> owners(String method) {
      List<T> known = byMethod.get(method);
      if (known == null) {
        known = ownersIn(covering(method));
        byMethod.put(method, known);
      }
      return known;
    }

    BitSet covering(String method) {
      BitSet covering = ownersAt(nodes, method, false);
      covering.andNot(ownersAt(nodes, method, true));
      return covering;
    }
  }
}
