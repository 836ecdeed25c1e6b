package dev.weir.http;

import static java.util.Objects.requireNonNull;

import dev.weir.config.LoginConfig;
import dev.weir.config.Route;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.route.RouteTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of {@code logins} that are in force. */
final class Logins {
  volatile List<LoginRoute> routes = List.of();
  private volatile RouteTable<LoginRoute> table = tableOf(routes);

  /** An entry that has not changed keeps its counts. */
  void configure(List<LoginConfig> logins, Limits limits) {
    List<LoginRoute> next = new ArrayList<>();
    for (LoginConfig login : logins) {
      LockoutLimit limit = (LockoutLimit) requireNonNull(limits.of(login.limit(), login.scope()));
      next.add(
          routes.stream()
              .filter(known -> known.config.equals(login) && known.limit == limit)
              .findFirst()
              .orElseGet(() -> new LoginRoute(login, limit)));
    }
    routes = List.copyOf(next);
    table = tableOf(routes);
  }

  /** It matches every method, since a handler may not look at the method. */
  private static RouteTable<LoginRoute> tableOf(List<LoginRoute> routes) {
    return new RouteTable<>(
        routes, route -> List.of(new Route(false, null, route.config.route().segments())));
  }

  List<LoginRoute> covering(@Nullable String path, @Nullable String handlerPath) {
    return table.match("", path, handlerPath);
  }

  /** The logins that a request may be for. */
  List<LoginRoute> claiming(@Nullable String path, @Nullable String handlerPath, HostCall call) {
    List<LoginRoute> claiming = new ArrayList<>(covering(path, handlerPath));
    claiming.removeIf(route -> !route.claims(call));
    return claiming;
  }
}
