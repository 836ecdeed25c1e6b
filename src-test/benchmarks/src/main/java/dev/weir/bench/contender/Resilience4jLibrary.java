package dev.weir.bench.contender;

import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.internal.AtomicRateLimiter;
import java.time.Duration;

/** Resilience4j's default limiter, by its class, because its interface does not tell the wait. */
final class Resilience4jLibrary implements CachedGuard.Library<AtomicRateLimiter> {
  private final RateLimiterConfig config;

  Resilience4jLibrary(int permits, Duration window) {
    config =
        RateLimiterConfig.custom()
            .limitForPeriod(permits)
            .limitRefreshPeriod(window)
            .timeoutDuration(Duration.ZERO)
            .build();
  }

  @Override
  public AtomicRateLimiter create() {
    return new AtomicRateLimiter("limit", config);
  }

  @Override
  public long spend(AtomicRateLimiter limiter) {
    return limiter.acquirePermission() ? 0 : Math.max(1, peek(limiter));
  }

  @Override
  public long peek(AtomicRateLimiter limiter) {
    long nanos = limiter.getDetailedMetrics().getNanosToWait();
    return nanos > 0 ? CachedGuard.waitMillis(nanos) : 0;
  }
}
