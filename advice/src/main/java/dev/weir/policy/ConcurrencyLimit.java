package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.concurrency.Permits;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
    return permits.tryAcquire(key, maxConcurrent, /* admits= */ true);
  }

  @Override
  long admitted() {
    return super.admitted() + permits.admitted();
  }

  /** A key is a digest, so it is named by the first call that takes its last slot. */
  public boolean needsName(Permits.Count permit) {
    return permit.calls() >= maxConcurrent && permit.name == null;
  }

  public List<FullKey> fullKeys() {
    return permits.all().stream()
        .filter(count -> count.calls() >= maxConcurrent && count.name != null)
        .map(count -> new FullKey(name(), idOf(count.key), String.valueOf(count.name)))
        .toList();
  }

  @Override
  void sweep() {
    super.sweep();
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
    refusedKeys.removeIf(any -> true);
  }

  @Override
  public LimitStatus status() {
    return status("concurrency", permits.size(), 0);
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    super.adopt(other, callers);
    maxConcurrent = ((LimitConfig.Concurrency) other).maxConcurrent();
    rule = maxConcurrent + " at once";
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
      if (held != null && needsName(held)) {
        held.name = name.get();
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
