package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.BindingConfig;
import dev.weir.config.LimitConfig;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import dev.weir.limit.lockout.Fingerprints;
import dev.weir.limit.lockout.Lockout;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** All limits in force. A new config changes them in place, so counts and lockouts are kept. */
public final class Limits {
  public static final String HEAP_WARNING =
      "the tables have filled their share of the heap, and hold fewer keys than maxEntries."
          + " Raise -Xmx if no flood explains that.";

  public final Changeover changeover;
  private final Services services;
  private volatile List<Limit> limits = List.of();

  /** Limits that a reload took out. They are swept until no call waits in them. */
  private final List<Limit> draining = new CopyOnWriteArrayList<>();

  /** New limits of a config that may yet be refused. */
  private final List<Limit> prepared = new CopyOnWriteArrayList<>();

  private volatile Routes routes = Routes.NONE;
  private volatile boolean anyOn;
  private volatile boolean guards;
  private volatile @Nullable CallerResolver resolver;
  private volatile long secret;
  private int lastId;
  private boolean warnedOfHeap;

  /**
   * @param secrets keep clients from predicting which keys collide, and fingerprints unreadable
   */
  public Limits(Clock clock, LongSupplier secrets, Logger log) {
    this(clock, secrets, log, HeapShare.ofThisHeap());
  }

  public Limits(Clock clock, LongSupplier secrets, Logger log, HeapShare heap) {
    Digest digest = new Digest(secrets.getAsLong());
    Fingerprints fingerprints = new Fingerprints(secrets.getAsLong(), secrets.getAsLong());
    secret = secrets.getAsLong();
    changeover = new Changeover(clock);
    Warnings warnings = new Warnings(log);
    services =
        new Services(
            clock,
            digest,
            fingerprints,
            new Semaphore(Lockout.MOST_BLOCKED_THREADS),
            heap,
            () -> guards,
            new Watchlist(clock, warnings),
            warnings);
  }

  /**
   * Makes the limits that a config adds, so that its bindings can be tried. Those in force are left
   * as they are until {@link #configure}.
   */
  public synchronized void prepare(WeirConfig config) {
    retirePrepared();
    CallerResolver callers = callersOf(config);
    callers.denied(config.deny());
    usedBy(config, callers);
  }

  /** Those of them that are not there yet are {@link #prepared}. */
  private Set<Limit> usedBy(WeirConfig config, CallerResolver callers) {
    Set<Limit> used = new LinkedHashSet<>();
    for (Use use : usesIn(config)) {
      LimitConfig wanted = use.name() == null ? null : config.limits().get(use.name());
      if (wanted != null) {
        Limit limit = of(use.name(), use.scope());
        if (limit == null || !limit.isOfKind(wanted)) {
          limit = create(wanted, use.scope(), callers);
          // A gate must not act while the bindings that remember its request are still off.
          limit.configure(wanted, anyOn ? config.mode() : Mode.OFF, callers);
          prepared.add(0, limit);
        }
        used.add(limit);
      }
    }
    return used;
  }

  private record Use(@Nullable String name, String scope) {}

  /** A limit comes into being with its routes, or with the first binding or login that names it. */
  private static List<Use> usesIn(WeirConfig config) {
    List<Use> uses = new ArrayList<>();
    config.bindings().forEach(binding -> uses.add(new Use(binding.limit(), binding.scope())));
    config.logins().forEach(login -> uses.add(new Use(login.limit(), login.scope())));
    config.limits().values().stream()
        .filter(limit -> !limit.routes().isEmpty())
        .forEach(limit -> uses.add(new Use(limit.name(), "")));
    return uses;
  }

  /**
   * Puts a config in force.
   *
   * @throws ConfigException for a bad address range, before anything has changed
   */
  public synchronized void configure(WeirConfig config) {
    CallerResolver callers = callersOf(config);
    watchlist().configure(callers.denied(config.deny()), config.mode());
    Set<Limit> known = usedBy(config, callers);
    // A limit that has only lost its bindings keeps its counts, in case they come back.
    known.addAll(limits);
    List<Limit> next = new ArrayList<>();
    for (Limit limit : known) {
      LimitConfig wanted = config.limits().get(limit.name());
      if (wanted != null && limit.isOfKind(wanted)) {
        limit.configure(wanted, config.mode(), callers);
        limit.hashWith(new Digest(secret));
        next.add(limit);
      } else {
        retire(limit);
      }
    }
    limits = List.copyOf(next);
    prepared.removeAll(next);
    retirePrepared();
    guards = config.guard();
    routes = config.hasRoutes() ? new Routes(limits, callers, watchlist()) : Routes.NONE;
    anyOn = config.mode() != Mode.OFF;
    resolver = callers;
  }

  private CallerResolver callersOf(WeirConfig config) {
    return new CallerResolver(
        config.declaresProxies() ? config.trustedProxies() : null,
        config.allowRealIpFallback(),
        config.allow(),
        changeover::isUnderWay,
        text -> services.log().warn("{}", text));
  }

  private void retirePrepared() {
    prepared.forEach(this::retire);
    prepared.clear();
  }

  private void retire(Limit limit) {
    limit.setMode(Mode.OFF);
    limit.share(null);
    draining.add(limit);
  }

  private Limit create(LimitConfig config, String scope, CallerResolver callers) {
    if (config instanceof LimitConfig.Lockout lockout) {
      return new LockoutLimit(++lastId, lockout, scope, callers, services);
    }
    if (config instanceof LimitConfig.Budget budget) {
      return new BudgetLimit(++lastId, budget, callers, services);
    }
    if (config instanceof LimitConfig.Concurrency concurrency) {
      return new ConcurrencyLimit(++lastId, concurrency, callers, services);
    }
    return new CooldownLimit(++lastId, (LimitConfig.Cooldown) config, services);
  }

  /** The limit that a binding of the config last prepared or put in force names, if any. */
  public @Nullable Limit of(BindingConfig binding) {
    return of(binding.limit(), binding.scope());
  }

  public @Nullable Limit of(@Nullable String name, String scope) {
    return Stream.concat(prepared.stream(), limits.stream())
        .filter(limit -> limit.name().equals(name) && limit.scope().equals(scope))
        .findFirst()
        .orElse(null);
  }

  /** What accounts, places and budget keys are hashed under. It is stored with those hashes. */
  public long secret() {
    return secret;
  }

  /** Takes the secret of stored hashes, which mean nothing under any other. */
  public synchronized void adoptSecret(long stored) {
    if (secret != stored) {
      secret = stored;
      limits.forEach(limit -> limit.hashWith(new Digest(stored)));
    }
  }

  /** Whether the file's own mode lets any limit act. */
  public boolean isOn() {
    return anyOn;
  }

  /** Tells who callers are under the config in force, if there is one yet. */
  public @Nullable CallerResolver callers() {
    return resolver;
  }

  /** Those of the config in force; a reload makes new ones. */
  public Routes routes() {
    return routes;
  }

  public List<Limit> all() {
    return limits;
  }

  public Watchlist watchlist() {
    return services.watchlist();
  }

  /** Those that a cluster or a state file may keep: all, and the watchlist if it can matter. */
  public List<Limit> allWithWatchlist() {
    boolean matters = !routes.limits().isEmpty() || !all(LockoutLimit.class).isEmpty();
    return matters ? Stream.concat(limits.stream(), Stream.of(watchlist())).toList() : limits;
  }

  public <T extends Limit> List<T> all(Class<T> kind) {
    return limits.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Ends overdue waits, runs deferred requests, prunes and logs. Due several times a second. */
  public void sweep() {
    watchlist().sweep();
    for (Limit limit : limits) {
      limit.sweep();
      limit.meter.summarizeIfDue(services.clock().nanos());
    }
    for (Limit limit : draining) {
      limit.drain();
      limit.sweep();
    }
    draining.removeIf(Limit::isDrained);
    if (ranShortOfHeap() && !warnedOfHeap) {
      warnedOfHeap = true;
      services.log().warn("{}", HEAP_WARNING);
    }
  }

  /** Whether the heap's share has ever cost a table a key, be it a count or a familiar place. */
  public boolean ranShortOfHeap() {
    return services.heap().ranShort();
  }

  /** Logs the refusals that no summary has reported yet. */
  public void summarize() {
    limits.forEach(limit -> limit.meter.summarize());
  }
}
