package dev.weir.e2e.flood.host;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What a host measures of itself, and tells its test on standard output. */
final class Gauges {
  private static final Duration PATIENCE = Duration.ofSeconds(80);

  /** Many a poll is a full collection, and Weir's own threads need time between them. */
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private Gauges() {}

  static void tell(String name, long value) {
    System.out.println(name + "=" + value);
  }

  /** The heap that a full collection leaves. */
  static long liveKib() {
    System.gc();
    long used = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      used += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
    }
    return used / 1024;
  }

  static int threads() {
    return ManagementFactory.getThreadMXBean().getThreadCount();
  }

  static int peakThreads() {
    return ManagementFactory.getThreadMXBean().getPeakThreadCount();
  }

  /** Returns when the condition holds or patience is over; the figures then show which. */
  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }
}
