package dev.weir.harness;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for something that another process does, by polling up to a deadline. */
public final class Eventually {
  /** Long enough for a large host to start on a busy machine; only a failing test waits it out. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  /** Adds little to a test's time, and leaves the CPU to the process that is waited for. */
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private Eventually() {}

  public static void until(String what, BooleanSupplier condition) {
    until(what, PATIENCE, condition);
  }

  public static void until(String what, Duration limit, BooleanSupplier condition) {
    value(what, limit, () -> Optional.of(condition.getAsBoolean()).filter(holds -> holds));
  }

  public static <T> T value(String what, Supplier<Optional<T>> probe) {
    return value(what, PATIENCE, probe);
  }

  /** The first value that the probe finds. */
  public static <T> T value(String what, Duration limit, Supplier<Optional<T>> probe) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      Optional<T> found = probe.get();
      if (found.isPresent()) {
        return found.get();
      }
      if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
        throw new AssertionError("Waited " + limit.toMillis() + " ms in vain for: " + what);
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }
}
