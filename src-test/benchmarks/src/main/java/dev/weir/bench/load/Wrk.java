package dev.weir.bench.load;

import dev.weir.bench.server.Server;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One timed run of {@code wrk} against a server on 127.0.0.1.
 *
 * @param cpu the server's
 */
record Wrk(long requests, long errors, double seconds, double tailMillis, Duration cpu) {
  /** Enough to keep a small machine busy. */
  static final int BUSY = 8;

  /** Sockets may fail as a run ends; more than this share spoils the figure. */
  private static final double MAX_BROKEN = 0.01;

  private static final Pattern TOTALS =
      Pattern.compile("totals (\\d+) (\\d+) (\\d+) (\\d+) (\\d+)\\R");

  static boolean isInstalled() {
    try (RunningProcess wrk = RunningProcess.start(new ProcessBuilder("wrk", "--version"))) {
      return wrk.awaitExit().output().contains("wrk");
    } catch (UncheckedIOException notFound) {
      return false;
    }
  }

  static CompletableFuture<Wrk> start(Server server, Load load, int connections, int seconds) {
    return CompletableFuture.supplyAsync(
        () -> run(server, load, connections, seconds), Pace.OWN_THREAD);
  }

  /** Fails unless the server answers as the load says. */
  static Wrk run(Server server, Load load, int connections, int seconds) {
    ProcessBuilder command =
        new ProcessBuilder(
            "wrk",
            "--threads=1",
            "--connections=" + connections,
            "--duration=" + seconds,
            "--timeout=" + (seconds + 1),
            "--script=" + Project.file("src-test/benchmarks/src/main/lua/requests.lua"),
            "http://127.0.0.1:" + server.port() + load.path(),
            "--",
            server.application().method,
            server.application().body,
            load.senders().toString());
    Duration cpuBefore = server.cpuTime();
    try (RunningProcess wrk = RunningProcess.start(command)) {
      wrk.awaitExit().requireSuccess();
      MatchResult totals = wrk.awaitOutput(TOTALS);
      Wrk run =
          new Wrk(
              number(totals, 1),
              number(totals, 3),
              number(totals, 2) / 1e6,
              number(totals, 5) / 1e3,
              server.cpuTime().minus(cpuBefore));
      if (!run.had(load.answers()) || number(totals, 4) > MAX_BROKEN * run.requests) {
        throw new IllegalStateException("The server did not answer as expected: " + wrk);
      }
      return run;
    }
  }

  double perSecond() {
    return requests / seconds;
  }

  double successesPerSecond() {
    return (requests - errors) / seconds;
  }

  double cpuMicros() {
    return cpu.toNanos() / 1e3 / requests;
  }

  private boolean had(Load.Answers answers) {
    return requests > 0
        && switch (answers) {
          case SUCCESSES -> errors == 0;
          case ERRORS -> errors == requests;
          case EITHER -> true;
        };
  }

  private static long number(MatchResult totals, int group) {
    return Long.parseLong(totals.group(group));
  }
}
