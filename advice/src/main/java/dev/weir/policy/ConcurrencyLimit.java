package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Permits;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** So many calls per key at once, in this process. Only keys with a call under way take memory. */
public final class ConcurrencyLimit extends KeyedLimit {
  /** No one knows when a call will end, so a refusal names the shortest wait that HTTP can. */
  public static final long WAIT = TimeUnit.SECONDS.toNanos(1);

  private final Permits permits = new Permits();
  private volatile int maxConcurrent;

  ConcurrencyLimit(
      int id, LimitConfig.Concurrency config, CallerResolver callers, Services services) {
    super(id, config, callers, services);
  }

  /** Null for a call that must be put to {@link #refuses}. */
  public Permits.@Nullable Count acquire(long key) {
    Permits.Count permit = permits.tryAcquire(key, maxConcurrent);
    if (permit != null) {
      meter.record(0, true);
    }
    return permit;
  }

  @Override
  void sweep() {
    super.sweep();
    permits.dropIdle();
  }

  @Override
  Charge charge(long key) {
    return new Permit(key);
  }

  @Override
  boolean free(long key) {
    return permits.revoke(key);
  }

  @Override
  public void clear() {
    permits.revokeAll();
    refusedKeys().clear();
  }

  @Override
  public LimitStatus status() {
    return status("concurrency", permits.size(), 0);
  }

  @Override
  boolean isOfKind(LimitConfig other) {
    return other instanceof LimitConfig.Concurrency;
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    LimitConfig.Concurrency config = (LimitConfig.Concurrency) other;
    adopt(config, callers, config.maxConcurrent() + " at once");
    maxConcurrent = config.maxConcurrent();
  }

  private final class Permit extends Charge {
    private Permits.@Nullable Count held;

    Permit(long key) {
      super(ConcurrencyLimit.this, key);
    }

    @Override
    void take() {
      held = permits.tryAcquire(key, maxConcurrent);
      wait = held != null ? 0 : WAIT;
    }

    @Override
    void giveBack() {
      if (held != null) {
        held.release();
        held = null;
      }
    }

    @Override
    void keep() {
      if (held != null) {
        meter.record(0, true);
      }
    }
  }
}
