package dev.weir.bench.load;

import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.io.UncheckedIOException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** One timed run of {@code wrk} against a server on 127.0.0.1. */
record Wrk(long requests, double perSecond, double tailMillis) {
  /** A few hundred clients in turn. */
  static final String REGULARS = "regulars";

  /** A new client for each request. */
  static final String STRANGERS = "strangers";

  /** Enough to keep a small machine busy. */
  private static final int CONNECTIONS = 8;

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

  /** Fails unless every request succeeds. */
  static Wrk rightLogins(Server server, int seconds) {
    return run(server, seconds, true, REGULARS);
  }

  /** Fails if any request succeeds. */
  static Wrk wrongLogins(Server server, int seconds, String clients) {
    return run(server, seconds, false, clients);
  }

  private static Wrk run(Server server, int seconds, boolean right, String clients) {
    Application application = server.application();
    ProcessBuilder command =
        new ProcessBuilder(
            "wrk",
            "--threads=1",
            "--connections=" + CONNECTIONS,
            "--duration=" + seconds,
            "--script=" + Project.file("src-test/benchmarks/src/main/lua/requests.lua"),
            "http://127.0.0.1:" + server.port() + application.path,
            "--",
            application.method,
            application.body,
            application.credential(right),
            clients);
    try (RunningProcess wrk = RunningProcess.start(command)) {
      wrk.awaitExit().requireSuccess();
      MatchResult totals = wrk.awaitOutput(TOTALS);
      long requests = number(totals, 1);
      long rejected = number(totals, 3);
      long broken = number(totals, 4);
      if (requests == 0 || rejected != (right ? 0 : requests) || broken > MAX_BROKEN * requests) {
        throw new IllegalStateException("The server did not answer as expected: " + wrk);
      }
      return new Wrk(requests, 1e6 * requests / number(totals, 2), number(totals, 5) / 1e3);
    }
  }

  private static long number(MatchResult totals, int group) {
    return Long.parseLong(totals.group(group));
  }
}
