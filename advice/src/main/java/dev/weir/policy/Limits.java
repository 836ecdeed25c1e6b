package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.BindingConfig;
import dev.weir.config.LimitConfig;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** All limits in force. A new config changes them in place, so counts and lockouts are kept. */
public final class Limits {
  private final Services services;
  private volatile List<Limit> limits = List.of();

  /** Limits that a reload took out. They are swept until no call waits in them. */
  private final List<Limit> draining = new CopyOnWriteArrayList<>();

  private volatile boolean anyOn;
  private int lastId;

  /**
   * @param secret keeps clients from predicting which keys collide
   */
  public Limits(Clock clock, long secret, Logger log) {
    services = new Services(clock, new Digest(secret), new Warnings(log));
  }

  /**
   * Puts a config in force. A limit comes into being with the first binding that names it.
   *
   * @throws ConfigException for a bad address range, before anything has changed
   */
  public synchronized void configure(WeirConfig config) {
    CallerResolver callers =
        new CallerResolver(
            config.trustedProxies(),
            config.allowRealIpFallback(),
            config.allow(),
            text -> services.log().warn("{}", text));
    List<Limit> next = new ArrayList<>();
    for (BindingConfig binding : config.bindings()) {
      LimitConfig wanted = binding.limit() == null ? null : config.limits().get(binding.limit());
      if (wanted != null && find(next, binding) == null) {
        Limit limit = find(limits, binding);
        if (limit == null || !limit.isOfKind(wanted)) {
          limit = create(wanted, binding.scope(), callers);
        }
        limit.configure(wanted, config.mode(), callers);
        next.add(limit);
      }
    }
    for (Limit unbound : limits) {
      if (!next.contains(unbound)) {
        keepOrRetire(unbound, config, callers, next);
      }
    }
    limits = List.copyOf(next);
    anyOn = config.mode() != Mode.OFF;
  }

  /** A limit that has only lost its bindings keeps its counts, in case they come back. */
  private void keepOrRetire(
      Limit limit, WeirConfig config, CallerResolver callers, List<Limit> next) {
    LimitConfig wanted = config.limits().get(limit.name());
    if (wanted != null && limit.isOfKind(wanted)) {
      limit.configure(wanted, config.mode(), callers);
      next.add(limit);
    } else {
      limit.switchOff();
      draining.add(limit);
    }
  }

  private Limit create(LimitConfig config, String scope, CallerResolver callers) {
    if (config instanceof LimitConfig.Lockout lockout) {
      return new LockoutLimit(++lastId, lockout, scope, callers, services);
    }
    if (config instanceof LimitConfig.Budget budget) {
      return new BudgetLimit(++lastId, budget, callers, services);
    }
    return new CooldownLimit(++lastId, (LimitConfig.Cooldown) config, services);
  }

  /** The limit that a binding of the config in force names, if it names one. */
  public @Nullable Limit of(BindingConfig binding) {
    return find(limits, binding);
  }

  private static @Nullable Limit find(List<Limit> among, BindingConfig binding) {
    for (Limit limit : among) {
      if (limit.name().equals(binding.limit()) && limit.scope().equals(binding.scope())) {
        return limit;
      }
    }
    return null;
  }

  /** Whether the file's own mode lets any limit act. */
  public boolean isOn() {
    return anyOn;
  }

  public List<Limit> all() {
    return limits;
  }

  /**
   * Ends overdue waits, runs deferred requests, prunes and logs. Call it several times a second.
   */
  public void sweep() {
    for (Limit limit : limits) {
      limit.sweep();
      limit.meter.summarizeIfDue(services.clock().nanos());
    }
    for (Limit limit : draining) {
      limit.clear();
      limit.sweep();
    }
    draining.removeIf(limit -> limit.status().entries() == 0);
  }

  /** Logs the refusals that no summary has reported yet. */
  public void summarize() {
    for (Limit limit : limits) {
      limit.meter.summarize();
    }
  }
}
