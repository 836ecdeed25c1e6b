package dev.weir.bench.load;

import dev.weir.bench.contender.Rules;
import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Rounds;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Compares the slowest right logins of the demo gateway while Weir does its chores, and not. */
final class Tail {
  /** A full table must be built within the window, or its first entries are gone by then. */
  private static final int FILL_SECONDS = Application.DEMO_WINDOW_SECONDS - 1;

  /** The window, in which the entries expire, and the 6.4 s in which the pruner visits them all. */
  private static final int RUN_SECONDS = Application.DEMO_WINDOW_SECONDS + 7;

  /** Long enough for Weir to notice an edit before the next. */
  private static final int EDIT_SECONDS = 3;

  /** The target: a rise of less than a quarter is no visible step. */
  private static final double NO_STEP = 0.8;

  private enum Chore {
    NONE,
    PRUNING,
    RELOADS
  }

  private final Server server;
  private final Figures figures;
  private final Reloads reloads;
  private final Load regulars = Load.rightLogins(Application.DEMO);
  private final Load strangers =
      Load.of(
          Application.DEMO.path,
          Load.Answers.ERRORS,
          2 * Rules.DEFAULT_CAP,
          n ->
              "240.%s.%s.%s %s"
                  .formatted(n >> 16, n >> 8 & 255, n & 255, Application.DEMO.guess(0)));
  private long fewestStrangers = Long.MAX_VALUE;
  private int edits;
  private int editsInForce;

  Tail(Server server, Figures figures) {
    this.server = server;
    this.figures = figures;
    reloads = new Reloads(server);
  }

  void measure(int rounds) {
    // Code that is first seen in a measured run would be compiled during it.
    Wrk.run(server, strangers, Wrk.BUSY, FILL_SECONDS);
    Wrk.run(server, regulars, Wrk.BUSY, RUN_SECONDS);
    Map<Chore, Samples> millis =
        Rounds.interleave("Tail", rounds, List.of(Chore.values()), this::tailMillis);
    add(
        "while a full table is pruned",
        millis.get(Chore.PRUNING),
        millis.get(Chore.NONE),
        fewestStrangers >= Rules.DEFAULT_CAP ? "" : "the table did not fill");
    add(
        "with a reload every " + EDIT_SECONDS + " s",
        millis.get(Chore.RELOADS),
        millis.get(Chore.NONE),
        editsInForce == edits ? "" : editsInForce + " of " + edits + " edits took effect");
  }

  private double tailMillis(Chore chore) {
    if (chore == Chore.PRUNING) {
      long sent = Wrk.run(server, strangers, Wrk.BUSY, FILL_SECONDS).requests();
      fewestStrangers = Math.min(fewestStrangers, sent);
    }
    CompletableFuture<Wrk> load = Wrk.start(server, regulars, Wrk.BUSY, RUN_SECONDS);
    for (int i = 0; i < RUN_SECONDS / EDIT_SECONDS; i++) {
      if (chore == Chore.RELOADS) {
        reloads.edit();
      }
      // Every run has this probe, so that it weighs on all alike.
      boolean inForce =
          CompletableFuture.supplyAsync(
                  reloads::isInForce,
                  CompletableFuture.delayedExecutor(EDIT_SECONDS, TimeUnit.SECONDS))
              .join();
      if (chore == Chore.RELOADS) {
        edits++;
        editsInForce += inForce ? 1 : 0;
      }
    }
    return load.join().tailMillis();
  }

  private void add(String meanwhile, Samples millis, Samples quiet, String flaw) {
    Samples ratios = quiet.over(millis);
    figures.add(
        "Demo gateway, 99.9th percentile " + meanwhile,
        Table.format("%.2f ms", millis.mean()),
        Table.format("Undisturbed: %.2f ms", quiet.mean()),
        ratios.describeMean("%.2fx"),
        NO_STEP + "x",
        flaw.isEmpty() ? ratios.verdict(NO_STEP) : "**not valid**: " + flaw);
  }
}
