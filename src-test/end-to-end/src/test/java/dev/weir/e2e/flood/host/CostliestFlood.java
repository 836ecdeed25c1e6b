package dev.weir.e2e.flood.host;

import java.io.File;
import java.util.stream.Stream;

/** Drives one scope, and one budget, to the states that take most memory. Argument: maxEntries. */
public final class CostliestFlood {
  private static final int FAMILY_ATTEMPTS = 10 * Door.MAX_ATTEMPTS;

  /** Fills the overflow counters of families most of the way, and locks few. */
  private static final int OVERFLOWING_FAMILIES = 170_000;

  private int families;
  private long mostKib;

  private CostliestFlood() {}

  public static void main(String[] args) {
    int maxEntries = Integer.parseInt(args[0]);
    new MixedFlood(Integer.MAX_VALUE).send(100);
    // A write of the state file loads classes the first time, and holds a copy of a part of the
    // budget while it lasts. The second is due half a minute later, long after the budget is read.
    Gauges.await(CostliestFlood::hasStateFile);
    long idle = Gauges.liveKib();
    for (int i = 0; i < 2 * maxEntries; i++) {
      Request request = new Request(Addresses.v4(i));
      request.operation = "config.patch";
      Door.call(request);
    }
    long withBudget = Gauges.liveKib();
    Gauges.tell("budgetKib", withBudget - idle);
    CostliestFlood flood = new CostliestFlood();
    flood.fillWithCounts(maxEntries);
    Gauges.tell("countsKib", flood.mostKib - withBudget);
    flood.mostKib = 0;
    flood.fillWithLocks(maxEntries);
    Gauges.tell("locksKib", flood.mostKib - withBudget);
  }

  private static boolean hasStateFile() {
    return Stream.of(new File(System.getenv("WEIR_STATE_DIR")).list())
        .anyMatch(name -> name.endsWith(".state"));
  }

  private void fillWithCounts(int maxEntries) {
    failFamilies(maxEntries / 8, FAMILY_ATTEMPTS - 1, Door.MAX_ATTEMPTS - 1);
    failFamilies(maxEntries, Door.MAX_ATTEMPTS - 1, Door.MAX_ATTEMPTS - 1);
    failFamilies(maxEntries, 3, 3);
    for (int i = 0; i < maxEntries; i++) {
      Door.hang(Addresses.v6(families - 1 - i, 0), null, i < maxEntries - 64 ? 1 : 256);
    }
    measure();
  }

  private void fillWithLocks(int maxEntries) {
    // Reports count for the family even when their caller is locked.
    for (int i = 0; i < maxEntries + OVERFLOWING_FAMILIES; i++) {
      Request request = new Request(Addresses.v6(families++, 0));
      for (int failures = i < maxEntries ? FAMILY_ATTEMPTS : 1; failures > 0; failures--) {
        Door.loginFailed(request);
      }
      if (i % (maxEntries / 8) == 0) {
        measure();
      }
    }
    for (int i = 0; i < maxEntries; i++) {
      Door.hang(Addresses.v6(families++, 0), null, 1);
    }
    measure();
  }

  private void failFamilies(int count, int failures, int failuresPerMember) {
    for (int end = families + count; families < end; families++) {
      for (int member = 0; member < failures / failuresPerMember; member++) {
        Door.fail(Addresses.v6(families, member), failuresPerMember);
      }
    }
    measure();
  }

  private void measure() {
    mostKib = Math.max(mostKib, Gauges.liveKib());
  }
}
