package dev.weir.policy;

import dev.weir.config.LimitConfig;
import dev.weir.limit.Clock;
import java.util.ArrayDeque;

/** Warns, once, when exempt local requests fail so often that they look like a proxy's clients. */
final class ExemptFailures {
  private final Clock clock;
  private final Warnings log;
  private final ArrayDeque<Long> times = new ArrayDeque<>();
  private boolean warned;

  ExemptFailures(Clock clock, Warnings log) {
    this.clock = clock;
    this.log = log;
  }

  synchronized void add(LimitConfig.Lockout config) {
    if (warned) {
      return;
    }
    long now = clock.nanos();
    times.add(now);
    while (now - times.element() >= Limit.nanos(config.windowMs())) {
      times.remove();
    }
    if (times.size() >= config.maxAttempts()) {
      warned = true;
      times.clear();
      log.warn(
          "limit {}: {} wrong attempts came from loopback, which is exempt. If a local proxy sends them, "
              + "have it send X-Forwarded-For and list it in gateway.trustedProxies, or set exemptLoopback to false.",
          config.name(),
          config.maxAttempts());
    }
  }
}
