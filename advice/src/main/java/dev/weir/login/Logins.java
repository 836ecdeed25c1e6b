package dev.weir.login;

import static java.util.Objects.requireNonNull;

import dev.weir.config.LoginConfig;
import dev.weir.config.Route;
import dev.weir.http.RequestMap;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.route.RouteTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The logins in force, and the requests for them that are in progress. It outlives reloads. */
public final class Logins {
  /** The name by which a stack's gates reach this object. */
  public static final String NAME = "$logins";

  private final Limits limits;
  private volatile RequestMap<LoginRequest> open = new RequestMap<>();
  private volatile List<LoginRoute> routes = List.of();
  private volatile RouteTable<LoginRoute> table = tableOf(routes);

  public Logins(Limits limits) {
    this.limits = limits;
  }

  /** An entry that has not changed keeps its counts. */
  public void configure(List<LoginConfig> logins) {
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
    if (logins.isEmpty()) {
      // The hooks that would have ended these are gone, and a server reuses its request objects.
      open = new RequestMap<>();
    }
  }

  /** It matches every method, since a handler may not look at the method. */
  private static RouteTable<LoginRoute> tableOf(List<LoginRoute> routes) {
    return new RouteTable<>(
        routes, route -> List.of(new Route(false, null, route.config.route().segments())));
  }

  public boolean isIdle() {
    return open.isEmpty();
  }

  public @Nullable LoginRequest find(@Nullable Object id) {
    return open.isEmpty() ? null : open.get(id);
  }

  /** Opens a request that is new and for a login. The others cost only a look at their path. */
  public @Nullable LoginRequest arrive(HookCall call) {
    String handlerPath = call.get("handlerPath", null) instanceof String path ? path : null;
    List<LoginRoute> covering = table.match("", call.text("routed"), handlerPath);
    if (covering.isEmpty()) {
      return null;
    }
    List<LoginRoute> claiming = new ArrayList<>(covering);
    claiming.removeIf(route -> !route.claims(call));
    if (claiming.isEmpty() || !call.holds("when")) {
      return null;
    }
    Object id = call.get("id", null);
    if (id == null || find(id) != null) {
      return null;
    }
    claiming.sort(Comparator.comparingInt(route -> route.rank(call)));
    LoginRequest request = new LoginRequest(claiming, call);
    open.removeDropped(LoginRequest::close);
    open.put(id, request);
    return request;
  }

  /** Acts on what a hook has told the request of its response. */
  public void settle(LoginRequest request, HookCall call) {
    request.settle(call);
    if (request.isClosed()) {
      open.remove(call.get("id", null));
    }
  }

  public List<String> warnings() {
    return routes.stream().map(LoginRoute::warning).filter(Objects::nonNull).toList();
  }
}
