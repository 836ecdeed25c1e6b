package dev.weir.policy;

import dev.weir.limit.Clock;
import java.util.concurrent.TimeUnit;

/**
 * The time in which a host that is already serving takes on a config, by an attach or a reload.
 *
 * <p>A request that arrived before has passed the bindings that would have remembered it. So its
 * login seems to come from outside any request, and that is no sign of a fault in the config.
 */
public final class Changeover {
  /** Far longer than a request takes from its arrival to its login. */
  static final long AFTERMATH_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Clock clock;
  private volatile boolean isChanging;
  private volatile long endsAt;

  Changeover(Clock clock) {
    this.clock = clock;
    endsAt = clock.recentNanos();
  }

  public void run(Runnable change) {
    isChanging = true;
    try {
      change.run();
    } finally {
      endsAt = clock.nanos() + AFTERMATH_NANOS;
      isChanging = false;
    }
  }

  public boolean isUnderWay() {
    return isChanging || clock.recentNanos() - endsAt < 0;
  }
}
