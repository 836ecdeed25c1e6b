package dev.weir.bench.contender;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import java.time.Duration;
import java.util.function.Function;

/** A Resilience4j bulkhead for each address, in a bounded Caffeine cache. No call waits. */
final class BulkheadGuard implements Guard {
  /** A bulkhead cannot know when a place will be free. */
  private static final long REFUSED = 1000;

  private static final BulkheadConfig CONFIG =
      BulkheadConfig.custom()
          .maxConcurrentCalls(Rules.MAX_CONCURRENT)
          .maxWaitDuration(Duration.ZERO)
          .fairCallHandlingStrategyEnabled(false)
          .build();
  private static final Function<Object, Bulkhead> CREATE = key -> Bulkhead.of("limit", CONFIG);

  private final Host host = new Host();
  private final Form.KeyReader addresses;
  private final Cache<Object, Bulkhead> bulkheads;

  BulkheadGuard(Form form, int cap) {
    addresses = form.keyReader();
    bulkheads = Caffeine.newBuilder().maximumSize(cap).build();
  }

  @Override
  public long export(Request request) {
    Bulkhead bulkhead = bulkheads.get(addresses.read(request), CREATE);
    if (!bulkhead.tryAcquirePermission()) {
      return REFUSED;
    }
    try {
      return host.export(request);
    } finally {
      bulkhead.releasePermission();
    }
  }
}
