package dev.weir.e2e.flood.host;

/** A flood, and the calm after it. Arguments: callers, the KiB that may stay. */
public final class PassingFlood {
  /** Enough to link every binding and to load every class. */
  private static final int WARM_UP = 500;

  private static final int LOCK_EVERY = 200;

  private PassingFlood() {}

  public static void main(String[] args) {
    int idleThreads = Gauges.threads();
    MixedFlood flood = new MixedFlood(LOCK_EVERY);
    flood.send(WARM_UP);
    long before = Gauges.liveKib();
    flood.send(Integer.parseInt(args[0]));
    Gauges.tell("beforeKib", before);
    Gauges.tell("floodedKib", Gauges.liveKib());
    long end = System.nanoTime();
    long mayStay = Long.parseLong(args[1]);
    Gauges.await(() -> Gauges.threads() <= idleThreads && Gauges.liveKib() <= before + mayStay);
    Gauges.tell("calmAfterSeconds", (System.nanoTime() - end) / 1_000_000_000);
    Gauges.tell("afterKib", Gauges.liveKib());
    Gauges.tell("extraThreads", Gauges.threads() - idleThreads);
  }
}
