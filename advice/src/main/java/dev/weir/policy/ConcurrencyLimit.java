package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.concurrency.Permits;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** So many calls per key at once, in this process. Only keys with a call under way take memory. */
public final class ConcurrencyLimit extends KeyedLimit {
  /** No one knows when a call will end, so a refusal names the shortest wait that HTTP can. */
  public static final long WAIT = TimeUnit.SECONDS.toNanos(1);

  private final Permits permits = new Permits();

  /** A key is a digest, so it is named by the call that takes its last slot. */
  private final Map<Permits.Count, FullKey> filled = new ConcurrentHashMap<>();

  private volatile int maxConcurrent;

  ConcurrencyLimit(
      int id, LimitConfig.Concurrency config, CallerResolver callers, Services services) {
    super(id, config, callers, services);
  }

  /** Null for a call that must be put to {@link #refuses}. */
  public Permits.@Nullable Count acquire(long key) {
    return permits.tryAcquire(key, maxConcurrent, /* admits= */ true);
  }

  @Override
  long admitted() {
    return super.admitted() + permits.admitted();
  }

  /** Whether a call with this permit is to name its key for {@link #noteFull}. */
  public boolean isNewlyFull(Permits.Count permit) {
    return permit.calls() >= maxConcurrent && !filled.containsKey(permit);
  }

  public void noteFull(Permits.Count permit, long key, String name) {
    filled.put(permit, new FullKey(name(), idOf(key), name));
  }

  public List<FullKey> fullKeys() {
    return filled.entrySet().stream()
        .filter(entry -> entry.getKey().calls() >= maxConcurrent)
        .map(Map.Entry::getValue)
        .toList();
  }

  @Override
  void sweep() {
    super.sweep();
    filled.keySet().removeIf(permit -> permit.calls() <= 0);
    permits.dropIdle();
  }

  @Override
  Charge charge(long key, @Nullable Object user, @Nullable Object plan, boolean hasCost) {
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
      held = permits.tryAcquire(key, maxConcurrent, /* admits= */ false);
      wait = held != null ? 0 : WAIT;
    }

    @Override
    void name(Supplier<String> name) {
      if (held != null && isNewlyFull(held)) {
        noteFull(held, key, name.get());
      }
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
