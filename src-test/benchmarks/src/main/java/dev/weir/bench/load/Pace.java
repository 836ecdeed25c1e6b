package dev.weir.bench.load;

import static java.util.concurrent.CompletableFuture.runAsync;

import dev.weir.bench.report.Rounds;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * How servers are warmed and then loaded.
 *
 * @param warmupSteps the most that a warm-up takes, if the compiler does not fall quiet
 * @param rounds the runs of each server in a set, of a second each
 */
record Pace(int warmupSteps, int rounds) {
  static final Pace FULL = new Pace(20, 6);

  /** Shows that the suite works; the servers are still cold. */
  static final Pace QUICK = new Pace(1, 1);

  static final Executor OWN_THREAD = task -> new Thread(task).start();

  private static final int STEP_SECONDS = 2;

  /** A compiler that works less than this share of a step has done all that matters. */
  private static final double QUIET = 0.1;

  /** Short, so that the rivals take turns faster than the machine drifts. */
  private static final int ROUND_SECONDS = 1;

  /** For a difference of a few percent, which the noise of a few rounds would hide. */
  Pace finer() {
    return new Pace(warmupSteps, 3 * rounds);
  }

  /** Warms the servers, and then loads them in turns. */
  Map<Setup, List<Wrk>> compare(String what, List<Server> servers, Function<Server, Load> loadOf) {
    Map<Setup, Load> loads = new EnumMap<>(Setup.class);
    servers.forEach(server -> loads.put(server.setup(), loadOf.apply(server)));
    System.err.println(what + ", warming up");
    // A JVM on a small machine has one optimizing compiler, so they all warm up at once.
    servers.stream()
        .map(on -> runAsync(() -> warm(on, loads.get(on.setup()), 2), OWN_THREAD))
        .toList()
        .forEach(CompletableFuture::join);
    // With the machine to itself, each then reaches the code for contention.
    servers.forEach(on -> warm(on, loads.get(on.setup()), Wrk.BUSY));
    Map<Setup, List<Wrk>> runs = new EnumMap<>(Setup.class);
    Rounds.collect(
            what,
            rounds,
            servers,
            on -> Wrk.run(on, loads.get(on.setup()), Wrk.BUSY, ROUND_SECONDS))
        .forEach((server, own) -> runs.put(server.setup(), own));
    return runs;
  }

  void warm(Server server, Load load, int connections) {
    double compiled = server.compilerSeconds();
    for (int step = 0; step < warmupSteps; step++) {
      Wrk.run(server, load, connections, STEP_SECONDS);
      double before = compiled;
      compiled = server.compilerSeconds();
      if (compiled - before < QUIET * STEP_SECONDS) {
        return;
      }
    }
  }
}
