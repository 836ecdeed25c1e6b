package dev.weir.bench.commands;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Times {@code status}, {@code why}, {@code forget} and a reload on one JVM, as its tables fill.
 */
public final class CommandsSuite {
  private static final String CONFIG =
      """
      { allow: [%s], bindings: [
        { method: "dev.weir.bench.commands.FullTables.Login#check", limit: "auth",
          address: "$0", account: "$1", credential: "$2",
          wrong: "result == 'wrong'", right: "result == 'right'", refuse: "return 'refused'" },
      ] }
      """;

  private static final int ROUNDS = 5;

  /** A usual number of accounts, and ten times that, which fills the tables. */
  private static final List<Integer> SIZES = List.of(20_000, 200_000);

  private final Path config;
  private final RunningProcess host;
  private final int rounds;

  private CommandsSuite(Path config, RunningProcess host, int rounds) {
    this.config = config;
    this.host = host;
    this.rounds = rounds;
  }

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(List.of());
    Path config = Scratch.file("weir.json", CONFIG.formatted(""));
    Jvm jvm =
        Jvm.mainClass(
                FullTables.class.getName(), Project.file("src-test/benchmarks/target/classes"))
            .withoutQuickStart()
            .options("-Xmx512m")
            .agentConfig(config);
    try (RunningProcess host = jvm.start()) {
      host.awaitOutput("ready");
      new CommandsSuite(config, host, selection.jvms(ROUNDS)).measure(figures);
    }
  }

  private void measure(Figures figures) {
    order("fill " + rounds);
    double emptyStatus = medianMillis(round -> status());
    double emptyWhy = medianMillis(round -> why());
    double emptyForget = medianMillis(this::forget);
    for (int accounts : SIZES) {
      order("fill " + accounts);
      String size = Table.format(" with %,d accounts", accounts);
      compare(figures, "`status`" + size, medianMillis(round -> status()), emptyStatus);
      compare(figures, "`why`" + size, medianMillis(round -> why()), emptyWhy);
      compare(figures, "`forget`" + size, medianMillis(this::forget), emptyForget);
    }
    figures.add(
        "From saving the file to its effect, full tables",
        Table.format("%,.0f ms", medianMillis(round -> allow(FullTables.guesser(round + 1)))),
        Table.NONE,
        Table.NONE);
  }

  private static void compare(Figures figures, String command, double full, double empty) {
    figures.add(
        command,
        Table.format("%,.0f ms", full),
        Table.format("Empty tables: %,.0f ms", empty),
        Table.format("%.2fx", empty / full));
  }

  private void status() {
    command("LOCKED OUT", "status", "" + host.pid());
  }

  private void why() {
    command(
        FullTables.guesser(0), "why", "" + host.pid(), FullTables.guesser(0), "--account", "user0");
  }

  private void forget(int round) {
    command(
        "places ended: " + FullTables.PLACES_EACH,
        "forget",
        "" + host.pid(),
        "--account",
        "user" + round);
  }

  private void command(String expected, String... words) {
    String out = WeirCommand.of(words).withoutQuickStart().run().requireSuccess().out();
    if (!out.contains(expected)) {
      throw new IllegalStateException(words[0] + " did not say " + expected + ":\n" + out);
    }
  }

  /** Returns when the guesser, which is locked out, has been admitted. */
  private void allow(String guesser) {
    try {
      Path next = config.resolveSibling("next.json");
      Files.writeString(next, CONFIG.formatted("'" + guesser + "'"));
      Files.move(next, config, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    order(guesser);
  }

  private void order(String order) {
    host.stdin().println(order);
    host.awaitOutput("done " + order + ".");
  }

  private double medianMillis(IntConsumer action) {
    Samples millis = new Samples();
    for (int round = 0; round < rounds; round++) {
      long began = System.nanoTime();
      action.accept(round);
      millis.add((System.nanoTime() - began) / 1e6);
    }
    return millis.median();
  }
}
