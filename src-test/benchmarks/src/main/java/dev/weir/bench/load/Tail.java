package dev.weir.bench.load;

import dev.weir.bench.contender.Rules;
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

  /** The target: a smaller rise is no visible step. */
  private static final int PERCENT_HIGHER = 25;

  private enum Chore {
    NONE,
    PRUNING,
    RELOADS
  }

  private final Server server;
  private final Pace pace;
  private final Reloads reloads;
  private long fewestStrangers = Long.MAX_VALUE;
  private int edits;
  private int editsInForce;

  Tail(Server server, Pace pace) {
    this.server = server;
    this.pace = pace;
    reloads = new Reloads(server);
  }

  Table measure() {
    // Code that is first seen in a measured run would be compiled during it.
    Wrk.wrongLogins(server, FILL_SECONDS, Wrk.STRANGERS);
    Wrk.rightLogins(server, RUN_SECONDS);
    Map<Chore, Samples> millis =
        Rounds.interleave("Tail", pace.tailRounds(), List.of(Chore.values()), this::tailMillis);
    Samples quiet = millis.get(Chore.NONE);
    Table table =
        new Table(
            "Tail latency",
            Table.format(
                "The 99.9th percentile of right logins at the demo gateway with Weir, in"
                    + " milliseconds: the median and range of %d interleaved runs of %d s.",
                pace.tailRounds(), RUN_SECONDS),
            List.of("Meanwhile", "99.9%", "Change", "Target", "Result"));
    table.row(List.of("Nothing", quiet.describe("%.2f"), Table.NONE, Table.NONE, Table.NONE));
    table.row(
        row(
            Table.format("Pruning %,d callers", Math.min(fewestStrangers, Rules.DEFAULT_CAP)),
            millis.get(Chore.PRUNING),
            quiet,
            fewestStrangers >= Rules.DEFAULT_CAP ? "" : "the table did not fill"));
    table.row(
        row(
            "A reload every " + EDIT_SECONDS + " s",
            millis.get(Chore.RELOADS),
            quiet,
            editsInForce == edits ? "" : editsInForce + " of " + edits + " edits took effect"));
    return table;
  }

  private double tailMillis(Chore chore) {
    if (chore == Chore.PRUNING) {
      long strangers = Wrk.wrongLogins(server, FILL_SECONDS, Wrk.STRANGERS).requests();
      fewestStrangers = Math.min(fewestStrangers, strangers);
    }
    CompletableFuture<Wrk> load =
        CompletableFuture.supplyAsync(
            () -> Wrk.rightLogins(server, RUN_SECONDS), task -> new Thread(task).start());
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

  private static List<String> row(String title, Samples millis, Samples quiet, String flaw) {
    double percent = 100 * (millis.median() / quiet.median() - 1);
    boolean overlap = millis.min() <= quiet.max();
    String verdict =
        percent <= PERCENT_HIGHER
            ? Table.verdict(true)
            : Table.verdict(false) + (overlap ? ", within the noise" : "");
    return List.of(
        title,
        millis.describe("%.2f"),
        Table.format("%+.0f%%", percent),
        "+" + PERCENT_HIGHER + "%",
        flaw.isEmpty() ? verdict : "**not valid**: " + flaw);
  }
}
