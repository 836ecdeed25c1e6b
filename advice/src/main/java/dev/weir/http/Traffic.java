package dev.weir.http;

import static dev.weir.caller.HeaderReader.FAILED;

import dev.weir.config.BindingConfig;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.config.WeirConfig;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.Refusal;
import dev.weir.policy.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the hooks of every stack hand in their calls. It opens an {@link Exchange} for a request
 * that something covers, and finds it again at the later hooks. It outlives reloads, as requests
 * do.
 */
public final class Traffic {
  /** The name by which the terms of a binding with a stack reach this object. */
  public static final String NAME = "$http";

  final RequestMap<Exchange> open = new RequestMap<>();
  final CrossOrigin crossOrigin = new CrossOrigin();
  final DeviceCookies cookies = new DeviceCookies();
  final RouteCoverage coverage;
  volatile String page = "";
  volatile Abilities abilities = new Abilities(List.of(), hook -> true);
  final Limits limits;
  final PasswordRoutes passwordRoutes = new PasswordRoutes();

  /** It completes the wait of a login that blocks no thread. */
  final Executor background;

  private final Logins logins = new Logins();
  private final Map<KeyedLimit, RoutedLimit> routed = new ConcurrentHashMap<>();

  public Traffic(Limits limits, Executor background) {
    this.limits = limits;
    this.background = background;
    coverage = new RouteCoverage(limits);
  }

  /** Follows a config whose limits and bindings are in force. */
  public void configure(WeirConfig config, Predicate<BindingConfig> isWoven) {
    abilities = new Abilities(config.bindings(), isWoven);
    logins.configure(config.logins(), limits);
    page = config.refusalPage();
    cookies.isOn = config.deviceCookie();
    routed.clear();
    if (!abilities.isWanted(Step.END)) {
      // The hooks that would have ended these are gone, and a server reuses its request objects.
      open.removeIf(exchange -> true, Exchange::drop);
      cookies.unsent.removeIf(cookie -> true, cookie -> {});
    }
  }

  /**
   * Whether a request has to be looked at. It is asked for each, and allocates nothing for most.
   */
  public boolean covers(@Nullable Object method, @Nullable Object path, @Nullable Object other) {
    if (!(method instanceof String verb) || !(path instanceof String spelt) || other == FAILED) {
      return true;
    }
    return !limits.routes().covering(verb, spelt, (String) other).isEmpty()
        || !logins.covering(spelt, (String) other).isEmpty();
  }

  public boolean followsAny() {
    return !open.isEmpty() || !cookies.unsent.isEmpty();
  }

  public boolean follows(@Nullable Object id) {
    return id == FAILED || open.get(id) != null || cookies.unsent.get(id) != null;
  }

  /**
   * Takes the steps of a call. Whoever calls this must {@link #leave} when the method has ended.
   */
  public void enter(HostCall call) {
    call.exchange = open.get(call.id());
    if (call.isAt(Step.END)) {
      cookies.send(call);
    }
    boolean needsExchange = !call.hook.opens() && !call.isAt(Step.HEADERS);
    if ((needsExchange && call.exchange == null) || !applies(call)) {
      call.exchange = null;
      return;
    }
    if (call.isAt(Step.HEADERS)) {
      cookies.send(call);
      if (call.get(Term.REFUSED_FOR) instanceof String wait) {
        Answer.insist(wait, call);
      }
    }
    if (call.isAt(Step.REROUTE) || (call.isAt(Step.ARRIVAL) && call.exchange == null)) {
      arrive(call);
    }
    Exchange exchange = call.exchange;
    if (exchange != null) {
      // A hook's method works for its request while it runs.
      exchange.progress.beginWork();
      for (Step step : call.hook.steps()) {
        if (!call.isSkipped()) {
          exchange.take(step, call);
        }
      }
    }
  }

  /** Returns the method's result, which may now report the end of what it has begun. */
  public @Nullable Object leave(HostCall call, @Nullable Object result, boolean hasThrown) {
    Exchange exchange = call.exchange;
    if (exchange == null) {
      return result;
    }
    boolean watches = !hasThrown && call.has(Term.WATCH) && (call.hasOpened || !call.hook.opens());
    Object watched = watches ? call.evaluate(Term.WATCH, null, result) : result;
    // After an exception a host may drop the connection without a word, and a watch that has failed
    // reports nothing.
    if (hasThrown || watched == FAILED) {
      exchange.progress.abandon();
    }
    exchange.progress.endWork();
    return watched == FAILED ? result : watched;
  }

  /** A {@code when} that fails lets no request past, and moves no byte of a body. */
  private static boolean applies(HostCall call) {
    Object holds = call.has(Term.WHEN) ? call.get(Term.WHEN) : true;
    return holds == FAILED ? !call.isAt(Step.READ) : Boolean.TRUE.equals(holds);
  }

  /**
   * Gives a request the features that cover it. What a client has made unreadable is covered by
   * all, and what Weir cannot read on this version of the host is left alone.
   */
  private void arrive(HostCall call) {
    Object sent = call.get(Term.ROUTED);
    String path = sent == FAILED ? null : Objects.toString(sent, "/");
    String other = call.text(Term.HANDLER_PATH);
    Routes routes = limits.routes();
    List<KeyedLimit> covering = routes.covering(call.text(Term.METHOD), path, other);
    Predicate<Step> limitsNeed =
        step -> covering.stream().anyMatch(it -> routed(it).steps.contains(step));
    if (!covering.isEmpty() && abilities.allow("routes", limitsNeed, call)) {
      limit(routes, covering, exchangeOf(call), call);
    }
    List<LoginRoute> claiming =
        call.isAt(Step.ARRIVAL) ? logins.claiming(path, other, call) : List.of();
    Predicate<Step> loginsNeed = step -> claiming.stream().anyMatch(it -> it.steps.contains(step));
    if (!claiming.isEmpty() && !call.isSkipped() && abilities.allow("logins", loginsNeed, call)) {
      Exchange exchange = exchangeOf(call);
      exchange.add(new LoginRequest(claiming, exchange, call));
    }
    if (call.hasOpened) {
      follow(Objects.requireNonNull(call.exchange), call);
    }
  }

  private void limit(Routes routes, List<KeyedLimit> covering, Exchange exchange, HostCall call) {
    exchange.isFreePreflight = crossOrigin.isFreePreflight(exchange.source, call);
    if (exchange.isFreePreflight) {
      return;
    }
    LimitedRequest limited = exchange.require(LimitedRequest.class, LimitedRequest::new);
    coverage.note(Seen.COVERED_REQUEST);
    exchange.answer(limited, limited.arrive(routes, covering, call), call);
  }

  /** What is worked out once for a limit's config. */
  RoutedLimit routed(KeyedLimit limit) {
    RoutedLimit known = routed.get(limit);
    if (known == null || known.config != limit.config()) {
      known = new RoutedLimit(limit.config());
      routed.put(limit, known);
    }
    return known;
  }

  public List<String> passwordRoutes() {
    return passwordRoutes.all();
  }

  Exchange exchangeOf(HostCall call) {
    if (call.exchange == null) {
      call.exchange = new Exchange(this, call);
      call.hasOpened = true;
    }
    return call.exchange;
  }

  void follow(Exchange exchange, HostCall call) {
    Object id = call.id();
    if (id == null) {
      // No later hook could find it to free its slots, or to give its body back.
      exchange.body.giveUp();
      exchange.progress.abandon();
      return;
    }
    open.put(id, exchange);
    call.get(Term.ON_END);
  }

  /** The {@code browser} of a login whose binding has a stack. */
  public DeviceCookies.Visit visit(@Nullable Object id, @Nullable Object isSecure) {
    return new DeviceCookies.Visit(cookies, id, Boolean.TRUE.equals(isSecure));
  }

  /** What {@code http.refuse} sends. */
  public Answer answer(Refusal refusal, @Nullable String accept) {
    if (Answer.wantsPage(accept)) {
      return Answer.page(page, refusal);
    }
    Refusal ofRoute = refusal.asOfRoute();
    return ofRoute == null ? Answer.error(refusal) : Answer.problem(ofRoute);
  }

  /** Frees the slots of the requests that the host has dropped or forgotten. */
  public void sweep(long now) {
    cookies.unsent.removeIf(cookie -> false, cookie -> {});
    open.removeIf(
        exchange -> {
          exchange.progress.abandonIfIdle(now);
          return false;
        },
        Exchange::drop);
  }

  public boolean hasLoginsFor(Limit limit) {
    return logins.routes.stream().anyMatch(route -> route.limit == limit);
  }

  /** What is certain to protect nothing. */
  public List<String> gaps() {
    List<String> gaps = new ArrayList<>(abilities.gaps());
    logins.routes.forEach(route -> gaps.add(route.gap()));
    gaps.add(coverage.gap());
    gaps.removeIf(Objects::isNull);
    return gaps;
  }

  /** What may be a mistake, or only a quiet server. A readiness probe must not fail for it. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warnings.add(coverage.warning());
    logins.routes.forEach(route -> warnings.add(route.warning()));
    warnings.removeIf(Objects::isNull);
    return warnings;
  }
}
