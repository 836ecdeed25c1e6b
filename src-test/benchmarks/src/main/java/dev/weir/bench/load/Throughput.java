package dev.weir.bench.load;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.List;
import java.util.function.Function;

/** Compares the logins a second of one application with and without Weir. */
record Throughput(Application application, Pace pace, int pairs, Figures figures) {
  /** The target: the share of its requests a second that the application keeps. */
  private static final double KEPT = 0.98;

  void rightLogins() {
    String title = application.title + ", right logins";
    Sets sets = measure(title, server -> Load.rightLogins(application));
    addRate(title, sets, KEPT);
    Samples bare = sets.of(Setup.NOTHING, Wrk::cpuMicros);
    Samples weir = sets.of(Setup.WEIR, Wrk::cpuMicros);
    figures.addRatio(
        title + ", CPU time of one",
        Table.format("%.1f µs", weir.mean()),
        Table.format("No agent: %.1f µs", bare.mean()),
        bare.over(weir),
        KEPT);
  }

  /** The host's own 401 against Weir's 429. */
  void guesses() {
    String title = application.title + ", a locked guesser's requests";
    addRate(title, measure(title, this::lockedGuesser), 1);
  }

  private Load lockedGuesser(Server server) {
    String line = server.exhaustNewClient() + " " + application.guess(0);
    return Load.of(application.path, Load.Answers.ERRORS, 1, number -> line);
  }

  private Sets measure(String title, Function<Server, Load> load) {
    Sets sets = new Sets();
    Sets.forEach(
        pairs,
        application,
        List.of(Setup.NOTHING, Setup.WEIR),
        servers -> {
          sets.add(pace.compare(title, servers, load));
          // Afterwards, since refusals would change what the compiler makes of the right login.
          servers.forEach(Server::exhaustNewClient);
        });
    return sets;
  }

  private void addRate(String title, Sets sets, double target) {
    Samples bare = sets.of(Setup.NOTHING, Wrk::perSecond);
    Samples weir = sets.of(Setup.WEIR, Wrk::perSecond);
    figures.addRatio(
        title + " a second",
        Table.format("%,.0f", weir.mean()),
        Table.format("No agent: %,.0f", bare.mean()),
        weir.over(bare),
        target);
  }
}
