package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.route.RouteTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The limits that have routes, under one config. */
public final class Routes {
  static final Routes NONE = new Routes(List.of(), null, null);

  private final List<KeyedLimit> limits;
  private final RouteTable<KeyedLimit> table;
  private final @Nullable CallerResolver callers;
  private final @Nullable Watchlist watchlist;

  Routes(List<Limit> all, @Nullable CallerResolver callers, @Nullable Watchlist watchlist) {
    List<KeyedLimit> routed = new ArrayList<>();
    for (Limit limit : all) {
      if (limit instanceof KeyedLimit keyed && !keyed.config().routes().isEmpty()) {
        routed.add(keyed);
      }
    }
    // Requests lock limits in this order, which must be the same on both sides of a reload.
    routed.sort(Comparator.comparingInt(Limit::id));
    limits = List.copyOf(routed);
    table = new RouteTable<>(limits, limit -> limit.isOn() ? limit.config().routes() : List.of());
    this.callers = callers;
    this.watchlist = watchlist;
  }

  /** The limits that cover a request. See {@link RouteTable#match(String, String, String)}. */
  public List<KeyedLimit> covering(
      @Nullable String method, @Nullable String path, @Nullable String handlerPath) {
    return table.match(method, path, handlerPath);
  }

  /**
   * Puts a request to those of its limits that do not need its user.
   *
   * @param headers knows its request, and is handed the limit that asks
   * @return null if no limit applies to it
   */
  public @Nullable Admission admit(
      List<KeyedLimit> covering, @Nullable Object peer, HeaderReader headers) {
    if (callers == null || watchlist == null || covering.isEmpty()) {
      return null;
    }
    Caller caller = new Caller();
    callers.resolve(caller, peer, headers, null, false, true);
    // Only the user's own limits have routes, and "allow" lifts them all.
    if (caller.isAllowed()) {
      return null;
    }
    Admission admission = new Admission(caller, headers);
    long blocked = watchlist.waitOf(caller);
    if (blocked > 0) {
      admission.block(covering, blocked);
    } else {
      admission.admit(covering);
    }
    return admission;
  }

  public List<KeyedLimit> limits() {
    return limits;
  }

  public boolean anyIsOn() {
    return limits.stream().anyMatch(Limit::isOn);
  }

  public boolean countsUsers() {
    return limits.stream().anyMatch(limit -> limit.keys().isAuthenticated());
  }

  /** Whether any of them needs to know who has signed in. */
  public boolean needsUser() {
    return limits.stream().anyMatch(limit -> limit.due() == Step.HANDLER);
  }
}
