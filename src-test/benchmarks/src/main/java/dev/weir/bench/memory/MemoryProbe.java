package dev.weir.bench.memory;

import dev.weir.bench.contender.Callers;
import dev.weir.bench.contender.Contender;
import dev.weir.bench.contender.Guard;
import dev.weir.bench.contender.Proof;
import dev.weir.bench.contender.Rules;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** Runs in a contender's JVM, and prints the heap that each tracked caller keeps at each size. */
public final class MemoryProbe {
  static final Rules RULES = Rules.strict(Rules.DEFAULT_CAP);

  /** Just past a doubling and just short of the cap: a table's worst and best. */
  static final int[] SIZES = {33_000, 65_000};

  /** Enough calls that what is linked or loaded on first use is there before the first reading. */
  private static final int WARMUP_CALLERS = 300;

  private MemoryProbe() {}

  public static void main(String[] args) {
    Contender contender = Contender.valueOf(args[0]);
    Tracked tracked = Tracked.valueOf(args[1]);
    Guard guard = contender.guard(tracked.form, RULES);
    Callers callers = new Callers(tracked.form, 0);
    int count = 0;
    while (count < WARMUP_CALLERS) {
      tracked.call(guard, callers, count++);
    }
    long before = liveBytes();
    for (int size : SIZES) {
      while (count < size) {
        tracked.call(guard, callers, count++);
      }
      System.out.println("bytes=" + (liveBytes() - before) / (double) (size - WARMUP_CALLERS));
    }
    requireRemembered(tracked, guard, callers);
    Proof.check(contender, guard, tracked.form, RULES);
  }

  /** A contender that forgot its oldest caller would look smaller than it is. */
  private static void requireRemembered(Tracked tracked, Guard guard, Callers callers) {
    long outcome = 0;
    for (int i = 0; i < (tracked.isFailure ? Rules.MAX_ATTEMPTS : RULES.maxCalls()); i++) {
      outcome = tracked.call(guard, callers, 0);
    }
    if (outcome <= 0) {
      throw new IllegalStateException("The first caller is no longer tracked");
    }
  }

  private static long liveBytes() {
    // Caffeine does its bookkeeping on the common pool.
    ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
    System.gc();
    long bytes = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP) {
        bytes += pool.getCollectionUsage().getUsed();
      }
    }
    return bytes;
  }
}
