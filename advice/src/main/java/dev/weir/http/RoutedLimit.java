package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.LimitConfig;
import dev.weir.config.Route;
import dev.weir.config.Term;
import dev.weir.config.Text;
import dev.weir.config.Value;
import dev.weir.policy.Charge;
import dev.weir.route.RouteTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a limit with routes needs of a request, under one config. */
final class RoutedLimit {
  final LimitConfig.Keyed config;
  final Set<Step> steps;

  /** Without headers of the key and the plan, which the limit reads itself. */
  final List<Value> reads;

  final boolean readsSession;
  final @Nullable RequestExpression cost;
  private final RouteTable<Route> routes;
  private final Map<String, Integer> plans = new HashMap<>();

  RoutedLimit(LimitConfig.Keyed config) {
    this.config = config;
    steps = Step.of(config);
    reads = config.reads().stream().filter(it -> it.kind() != Value.Kind.HEADER).toList();
    readsSession = reads.stream().anyMatch(value -> value.kind() == Value.Kind.SESSION);
    config.quota().plans().forEach((name, calls) -> plans.put(name.value(), calls));
    Text expression = config.quota().cost();
    cost = expression == null ? null : RequestExpression.value(expression);
    routes =
        new RouteTable<>(config.routes(), route -> route.excludes() ? List.of() : List.of(route));
  }

  /** The first of its routes that covers the request, which says where a segment stands. */
  Route routeOf(Value value, HostCall call) {
    List<Route> found =
        value.kind() != Value.Kind.PATH
            ? List.of()
            : routes.match(
                call.text(Term.METHOD), call.text(Term.ROUTED), call.text(Term.HANDLER_PATH));
    return (found.isEmpty() ? config.routes() : found).get(0);
  }

  /** Negative if the expression gives no number. */
  int costOf(KeptValues request, Response response) {
    try {
      Object value = cost == null || response.hasGone() ? 1 : cost.valueFor(request, response);
      return value == null ? -1 : Charge.costOf(value);
    } catch (Throwable noValue) {
      return -1;
    }
  }

  /** Of a claim that is a list. As a plan, it names the best of its members. */
  String oneOf(Value claim, List<String> members) {
    return members.stream()
        .filter(member -> plans.containsKey(member) && claim.equals(config.quota().plan()))
        .max(Comparator.comparing(plans::get))
        .orElse(String.join(",", members));
  }
}
