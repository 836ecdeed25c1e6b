package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.ErrorTemplate;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Cooldown;

/** A cooldown: what its mode makes of a request, and the thread on which a deferred one runs. */
public final class CooldownLimit extends Limit {
  /** From {@link #begin}: run the request, but it is no cycle, so do not {@link #end} it. */
  public static final long UNTRACKED = -1;

  private final Cooldown cooldown;
  private final ErrorTemplate error;

  CooldownLimit(int id, LimitConfig.Cooldown config, Services services) {
    super(
        id,
        config.name(),
        "",
        new Meter("COOLDOWN limit=" + config.name(), "defer", services.log()));
    error = config.traits().error();
    cooldown = new Cooldown(nanos(config.cooldownMs()), services.clock());
  }

  /**
   * Returns zero for a cycle that has begun, {@link #UNTRACKED}, or the wait of a deferred request.
   *
   * @param later runs the request as a cycle that has begun, and must {@link #end} it
   */
  public long begin(Runnable later) {
    boolean enforcing = enforces();
    long wait = cooldown.begin(enforcing ? later : null);
    meter.record(wait, enforcing);
    return wait > 0 && !enforcing ? UNTRACKED : wait;
  }

  public void end() {
    cooldown.end();
  }

  public Refusal deferral(long wait, String operation) {
    return new Refusal(error, wait, operation, "");
  }

  @Override
  public void clear() {
    cooldown.clear();
  }

  @Override
  public LimitStatus status() {
    return status("cooldown", cooldown.hasPending() ? 1 : 0, 1);
  }

  @Override
  boolean isOfKind(LimitConfig other) {
    return other instanceof LimitConfig.Cooldown;
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    cooldown.setPause(nanos(((LimitConfig.Cooldown) other).cooldownMs()));
  }

  @Override
  void sweep() {
    if (!enforces()) {
      releasePending();
    }
    Runnable due = cooldown.takeDue();
    if (due != null) {
      // Not a daemon: it stops the server's own threads, and the JVM would end with them.
      Thread thread = new Thread(due, "weir-" + name());
      thread.setDaemon(false);
      thread.start();
    }
  }

  /** A request that was accepted is never lost, even when the limit is switched off under it. */
  private void releasePending() {
    if (cooldown.hasPending()) {
      cooldown.clear();
    }
  }
}
