package dev.weir.bench.load;

import dev.weir.bench.report.Rounds;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Server;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Compares the requests a second of one application with and without Weir. */
final class Throughput {
  /** The target. */
  private static final int PERCENT_LOST = 3;

  /** A rejection runs little code that a success has not warmed. */
  private static final int REJECTION_WARMUP_DIVISOR = 3;

  private final Pace pace;
  private final Table table;

  Throughput(Pace pace) {
    this.pace = pace;
    table =
        new Table(
            "Throughput",
            "Requests a second: the median and range of " + pace.rounds() + " interleaved runs.",
            List.of("Server", "Requests", "No agent", "Weir", "Change", "Target", "Result"));
  }

  void measure(Server bare, Server guarded) {
    List<Server> servers = List.of(bare, guarded);
    servers.forEach(server -> Wrk.rightLogins(server, pace.warmupSeconds()));
    compare(
        servers,
        "Right credential",
        -PERCENT_LOST,
        server -> Wrk.rightLogins(server, pace.roundSeconds()).perSecond());

    Map<Server, String> guesser =
        Map.of(bare, bare.exhaustNewClient(), guarded, guarded.exhaustNewClient());
    int warmup = pace.warmupSeconds() / REJECTION_WARMUP_DIVISOR;
    servers.forEach(server -> Wrk.wrongLogins(server, warmup, guesser.get(server)));
    compare(
        servers,
        "Guesses: 401 against 429",
        0,
        server -> Wrk.wrongLogins(server, pace.roundSeconds(), guesser.get(server)).perSecond());
    if (guarded.status(guesser.get(guarded), true) != 429) {
      throw new IllegalStateException("The lockout ended before the measurement did");
    }
  }

  void print() {
    table.print();
  }

  private void compare(
      List<Server> servers, String what, int leastPercent, ToDoubleFunction<Server> perSecond) {
    String title = servers.get(0).application().title;
    Map<Server, Samples> rates =
        Rounds.interleave(title + ", " + what, pace.rounds(), servers, perSecond);
    Samples bare = rates.get(servers.get(0));
    Samples guarded = rates.get(servers.get(1));
    double percent = 100 * (guarded.median() / bare.median() - 1);
    double needed = 1 + leastPercent / 100.0;
    boolean clear = guarded.min() >= needed * bare.max() || guarded.max() < needed * bare.min();
    table.row(
        List.of(
            title,
            what,
            bare.describe("%,.0f"),
            guarded.describe("%,.0f"),
            Table.format("%+.1f%%", percent),
            leastPercent == 0 ? "faster" : leastPercent + "%",
            Table.verdict(percent >= leastPercent) + (clear ? "" : ", within the noise")));
  }
}
