package dev.weir.bench.load;

/**
 * How long the load runs.
 *
 * @param warmupSeconds for each server; the compiler shares its cores with the load
 */
record Pace(int warmupSeconds, int rounds, int roundSeconds, int tailRounds) {
  /** The most that fits in eight minutes. */
  static final Pace FULL = new Pace(30, 8, 2, 3);

  /** Shows that the suite works; the servers are still cold. */
  static final Pace QUICK = new Pace(3, 2, 1, 1);
}
