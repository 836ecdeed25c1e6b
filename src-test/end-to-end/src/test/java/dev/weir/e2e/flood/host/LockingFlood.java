package dev.weir.e2e.flood.host;

import java.util.stream.IntStream;

/** Callers that each guess until they are locked. Arguments: callers, maxEntries. */
public final class LockingFlood {
  private static final int STAGES = 10;
  private static final int BYSTANDERS = 1000;

  /** As many as there are overflow counters, so that most of those would be taken. */
  private static final int HANGING = 16_384;

  private LockingFlood() {}

  public static void main(String[] args) {
    int callers = Integer.parseInt(args[0]);
    int nearlyFull = Integer.parseInt(args[1]) - 1;
    lock(0, nearlyFull);
    for (int i = 0; i < HANGING; i++) {
      Door.hang(Addresses.v4(callers + i), null, Door.MAX_ATTEMPTS);
    }
    Gauges.tell(
        "bystandersRefused",
        IntStream.range(0, BYSTANDERS).filter(i -> !Door.serves(Addresses.bystander(i))).count());
    int perStage = (callers - nearlyFull) / STAGES;
    for (int stage = 0; stage < STAGES; stage++) {
      lock(nearlyFull + stage * perStage, perStage);
      Gauges.tell("liveKib", Gauges.liveKib());
    }
    Gauges.tell(
        "stillLocked",
        IntStream.range(0, nearlyFull).filter(i -> !Door.serves(Addresses.v4(i))).count());
    // Nobody reads this JVM's log, so a shutdown hook could wait for ever.
    Runtime.getRuntime().halt(0);
  }

  private static void lock(int first, int count) {
    for (int caller = first; caller < first + count; caller++) {
      Door.fail(Addresses.v4(caller), Door.MAX_ATTEMPTS);
    }
  }
}
