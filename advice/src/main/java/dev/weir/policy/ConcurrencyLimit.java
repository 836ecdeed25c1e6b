package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Permits;
import java.util.concurrent.TimeUnit;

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

  /** Returns a ticket, or {@link Permits#NONE} for a call that must be put to {@link #refuses}. */
  public int acquire(long key) {
    int ticket = permits.tryAcquire(key, Permits.UNSHARED, maxConcurrent);
    if (ticket != Permits.NONE) {
      meter.record(0, true);
    }
    return ticket;
  }

  /** Once for each ticket. */
  public void release(long key, int ticket) {
    permits.release(key, Permits.UNSHARED, ticket);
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
    private int ticket = Permits.NONE;

    Permit(long key) {
      super(ConcurrencyLimit.this, key);
    }

    @Override
    void take() {
      ticket = permits.tryAcquire(key, Permits.UNSHARED, maxConcurrent);
      wait = isOnLoan() ? 0 : WAIT;
    }

    @Override
    void giveBack() {
      if (isOnLoan()) {
        release(key, ticket);
        ticket = Permits.NONE;
      }
    }

    @Override
    void keep() {
      if (isOnLoan()) {
        meter.record(0, true);
      }
    }

    private boolean isOnLoan() {
      return ticket != Permits.NONE;
    }
  }
}
