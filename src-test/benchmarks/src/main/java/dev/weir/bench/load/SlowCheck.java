package dev.weir.bench.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;

/** Right logins that take 100 ms, all from one address, while a bystander reads a public page. */
record SlowCheck(Pace pace, Figures figures) {
  /** Fewer than Tomcat's 200 threads, or the bystander would wait without Weir too. */
  private static final int CONNECTIONS = 150;

  /** More than a run can sign in. */
  private static final int NEWCOMERS = 20_000;

  /** Logins come so slowly that the compiler may be quiet for this long before it begins. */
  private static final int WARMUP_SECONDS = 20;

  private static final int BYSTANDER_PAUSE_MILLIS = 10;

  // The targets: the share of its logins that the host keeps, and a delay that no one can feel.
  private static final double KEPT = 0.95;
  private static final int UNFELT_MILLIS = 1;

  private record Run(double logins, long refused, double bystanderMillis) {}

  void measure() {
    Load one = logins(1, number -> "alice");
    Load known = logins(CONNECTIONS, number -> "user" + number);
    Load unknown = logins(NEWCOMERS, number -> "newcomer" + number);
    try (Server bare = new Server(Application.SHOP, Setup.NOTHING);
        Server weir = new Server(Application.SHOP, Setup.WEIR)) {
      CompletableFuture<Void> other =
          CompletableFuture.runAsync(() -> warm(bare, one, known), Pace.OWN_THREAD);
      warm(weir, one, known);
      other.join();
      compare("one user", bare, weir, one, true);
      compare(CONNECTIONS + " known users", bare, weir, known, true);
      // Until it is checked, a new user's login cannot be told from a guess, so it needs a permit.
      compare("each user new", bare, weir, unknown, false);
      weir.exhaustNewClient();
    }
  }

  private static Load logins(int users, IntFunction<String> name) {
    return Load.of(
        Application.SHOP.path,
        Load.Answers.EITHER,
        users,
        number -> Load.regular(0) + " " + Application.basicLogin(name.apply(number)));
  }

  /** With both loads, since the first login of another kind makes the compiler start again. */
  private void warm(Server server, Load one, Load known) {
    server.require(200, server.status(Load.regular(0), Application.SHOP.rightCredential()));
    run(server, one, WARMUP_SECONDS / 2);
    run(server, known, WARMUP_SECONDS);
    pace.warm(server, one, CONNECTIONS);
  }

  private void compare(String who, Server bare, Server guarded, Load load, boolean hasTarget) {
    Run without = run(bare, load, pace.rounds());
    Run with = run(guarded, load, pace.rounds());
    double kept = with.logins / without.logins;
    figures.add(
        "Logins a second from one address, 100 ms check, " + who,
        Table.format(with.refused == 0 ? "%,.0f" : "%,.0f; %,d refused", with.logins, with.refused),
        Table.format("No agent: %,.0f", without.logins),
        Table.format("%.2fx", kept),
        hasTarget ? KEPT + "x" : Table.NONE,
        hasTarget ? Table.verdict(kept >= KEPT && with.refused == 0) : Table.NONE);
    figures.add(
        "A bystander's mean latency meanwhile",
        Table.format("%.1f ms", with.bystanderMillis),
        Table.format("No agent: %.1f ms", without.bystanderMillis),
        Table.format("%.2fx", without.bystanderMillis / with.bystanderMillis),
        "+" + UNFELT_MILLIS + " ms",
        Table.verdict(with.bystanderMillis <= without.bystanderMillis + UNFELT_MILLIS));
  }

  /** The latency is a mean, since a median would hide the one request that waits for seconds. */
  private static Run run(Server server, Load load, int seconds) {
    Samples millis = new Samples();
    CompletableFuture<Wrk> logins = Wrk.start(server, load, CONNECTIONS, seconds);
    do {
      long began = System.nanoTime();
      server.require(200, server.from("203.0.113.1").get("/public").status());
      millis.add((System.nanoTime() - began) / 1e6);
      LockSupport.parkNanos(MILLISECONDS.toNanos(BYSTANDER_PAUSE_MILLIS));
    } while (!logins.isDone());
    Wrk done = logins.join();
    return new Run(done.successesPerSecond(), done.errors(), millis.mean());
  }
}
