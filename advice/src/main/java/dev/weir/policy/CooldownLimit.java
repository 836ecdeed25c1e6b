package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.ErrorTemplate;
import dev.weir.config.LimitConfig;
import dev.weir.limit.cooldown.Cooldown;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A cooldown: what its mode makes of a request, and the thread on which a deferred one runs. */
public final class CooldownLimit extends Limit {
  /** From {@link #begin}: run the request, but it is no cycle, so do not end it. */
  public static final long UNTRACKED = -1;

  /** A cycle's stage gets this long, or ten pauses if that is longer. Then the next may run. */
  private static final long MIN_PATIENCE = TimeUnit.MINUTES.toNanos(10);

  /** Whoever runs a cycle reports its end here. */
  public final Cooldown cooldown;

  private final ErrorTemplate error;
  private final Warnings log;
  private volatile long patience;

  /** Whether the last thread failed to start. Only the sweep uses it. */
  private boolean stalled;

  CooldownLimit(int id, LimitConfig.Cooldown config, Services services) {
    super(id, config, "", new Meter("COOLDOWN limit=" + config.name(), "defer", services.log()));
    error = config.traits().error();
    log = services.log();
    cooldown = new Cooldown(nanos(config.cooldownMs()), services.clock());
  }

  /**
   * Returns zero for a cycle that has begun, {@link #UNTRACKED}, or the wait of a deferred request.
   *
   * @param later runs the request as a cycle that has begun, and must end it
   */
  public long begin(Runnable later) {
    boolean enforcing = enforces();
    long wait = cooldown.begin(enforcing ? later : null);
    meter.record(wait, enforcing);
    return wait > 0 && !enforcing ? UNTRACKED : wait;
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
  void adopt(LimitConfig other, CallerResolver callers) {
    long pause = nanos(((LimitConfig.Cooldown) other).cooldownMs());
    cooldown.setPause(pause);
    patience = Math.max(MIN_PATIENCE, 10 * pause);
  }

  /** The sweep releases a deferred request, once the cycle that is under way has ended. */
  @Override
  void drain() {}

  @Override
  void sweep() {
    sweep(Thread::new);
  }

  void sweep(ThreadFactory threads) {
    if (cooldown.giveUpAfter(patience)) {
      log.warn(
          "COOLDOWN limit={}: a cycle's stage has not completed in {} s, so it counts as ended",
          name(),
          Refusal.wholeSeconds(patience));
    }
    if (!enforces() && cooldown.hasPending()) {
      // A request that was accepted is never lost, even when the limit is switched off under it.
      cooldown.endPause();
    }
    Runnable due = cooldown.takeDue();
    if (due != null) {
      start(due, threads);
    }
  }

  private void start(Runnable due, ThreadFactory threads) {
    try {
      Thread thread = threads.newThread(due);
      thread.setName("weir-" + name());
      // Not a daemon: it stops the server's own threads, and the JVM would end with them.
      thread.setDaemon(false);
      thread.start();
      stalled = false;
    } catch (OutOfMemoryError | SecurityException noThread) {
      cooldown.putBack(due);
      if (!stalled) {
        log.warn(
            "COOLDOWN limit={}: the deferred request waits until a thread can be started: {}",
            name(),
            noThread.toString());
      }
      stalled = true;
    }
  }
}
