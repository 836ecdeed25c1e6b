package dev.weir.policy;

import dev.weir.config.LimitConfig;
import dev.weir.limit.Clock;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Warns when exempt local requests fail so often that they look like a proxy's clients. */
final class ExemptFailures {
  /** The warning stands for this long after the last such run of failures, and is logged once. */
  private static final long STANDING_NANOS = TimeUnit.DAYS.toNanos(1);

  private final Clock clock;
  private final Warnings log;
  private final ArrayDeque<Long> times = new ArrayDeque<>();
  private @Nullable String warning;
  private long warnedAt;

  ExemptFailures(Clock clock, Warnings log) {
    this.clock = clock;
    this.log = log;
  }

  synchronized void add(LimitConfig.Lockout config) {
    long now = clock.nanos();
    times.add(now);
    while (now - times.element() >= Limit.nanos(config.windowMs())) {
      times.remove();
    }
    if (times.size() < config.maxAttempts()) {
      return;
    }
    times.clear();
    warnedAt = now;
    if (warning == null) {
      warning =
          "limit %s: %s".formatted(config.name(), config.maxAttempts())
              + " wrong attempts came from loopback, which is exempt. If a local proxy sends them,"
              + " have it send X-Forwarded-For and add gateway: { trustedProxies: [\"127.0.0.1\"] },"
              + " or set exemptLoopback to false.";
      log.warn("{}", warning);
    }
  }

  synchronized @Nullable String warning() {
    return clock.nanos() - warnedAt < STANDING_NANOS ? warning : null;
  }
}
