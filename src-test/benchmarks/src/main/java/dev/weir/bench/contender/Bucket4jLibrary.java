package dev.weir.bench.contender;

import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.EstimationProbe;
import java.time.Duration;

/** Bucket4j's default, lock-free bucket, refilled whole as a fixed window is. */
final class Bucket4jLibrary implements CachedGuard.Library<Bucket> {
  private final Bandwidth limit;

  Bucket4jLibrary(int permits, Duration window) {
    limit = Bandwidth.builder().capacity(permits).refillIntervally(permits, window).build();
  }

  @Override
  public Bucket create() {
    return Bucket.builder().addLimit(limit).build();
  }

  @Override
  public long spend(Bucket bucket) {
    ConsumptionProbe probe = bucket.tryConsumeAndReturnRemaining(1);
    return probe.isConsumed() ? 0 : CachedGuard.waitMillis(probe.getNanosToWaitForRefill());
  }

  @Override
  public long peek(Bucket bucket) {
    EstimationProbe probe = bucket.estimateAbilityToConsume(1);
    return probe.canBeConsumed() ? 0 : CachedGuard.waitMillis(probe.getNanosToWaitForRefill());
  }
}
