package dev.weir.bench.startup;

import dev.weir.bench.report.Rounds;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares start-up with no agent, with Weir and with the OpenTelemetry agent. */
public final class StartupSuite {
  /** The targets: a fifth of what OpenTelemetry adds, and a tenth of Spring Boot's own time. */
  private static final int TIMES_LESS = 5;

  private static final int PERCENT_SLOWER = 10;

  private static final int ROUNDS = 9;
  private static final int QUICK_ROUNDS = 2;
  private static final String MILLIS = "%,.0f";

  private enum Program {
    ONE_CALL,
    BOOT
  }

  private StartupSuite() {}

  public static void run(Selection selection) {
    selection.requireAmong(Selection.words(Program.values()));
    int rounds = selection.quick() ? QUICK_ROUNDS : ROUNDS;
    Table table =
        new Table(
            "Start-up",
            "Milliseconds: the median and range of " + rounds + " interleaved runs.",
            List.of("Program", "No agent", "Weir", "OpenTelemetry", "Added", "Target", "Result"));
    for (Program program : selection.pick(Program.values())) {
      table.row(program == Program.BOOT ? boot(rounds) : oneCall(rounds, selection.weirOnly()));
    }
    table.print();
  }

  private static List<String> oneCall(int rounds, boolean weirOnly) {
    List<Agent> agents = weirOnly ? List.of(Agent.NONE, Agent.WEIR) : List.of(Agent.values());
    Map<Agent, Samples> millis =
        Rounds.interleave("One woven class", rounds, agents, Agent::millisToFirstCall);
    double bare = millis.get(Agent.NONE).median();
    double added = millis.get(Agent.WEIR).median() - bare;
    String target = TIMES_LESS + "x less";
    List<String> cells = new ArrayList<>(List.of("One woven class, one call"));
    millis.values().forEach(samples -> cells.add(samples.describe(MILLIS)));
    if (weirOnly) {
      cells.addAll(List.of(Table.NONE, Table.format(MILLIS, added), target, Table.NONE));
      return cells;
    }
    double addedByPeer = millis.get(Agent.OPENTELEMETRY).median() - bare;
    cells.add(
        Table.format("%,.0f against %,.0f: %.1fx less", added, addedByPeer, addedByPeer / added));
    cells.addAll(List.of(target, Table.verdict(added * TIMES_LESS <= addedByPeer)));
    return cells;
  }

  private static List<String> boot(int rounds) {
    Map<Agent, Samples> millis =
        Rounds.interleave(
            Application.BOOT.title,
            rounds,
            List.of(Agent.NONE, Agent.WEIR),
            StartupSuite::millisToBoot);
    double bare = millis.get(Agent.NONE).median();
    double added = millis.get(Agent.WEIR).median() - bare;
    double percent = 100 * added / bare;
    return List.of(
        Application.BOOT.title,
        millis.get(Agent.NONE).describe(MILLIS),
        millis.get(Agent.WEIR).describe(MILLIS),
        Table.NONE,
        Table.format("%,.0f: %.1f%%", added, percent),
        PERCENT_SLOWER + "%",
        Table.verdict(percent <= PERCENT_SLOWER));
  }

  private static double millisToBoot(Agent agent) {
    try (Server server = Server.start(Application.BOOT, agent == Agent.WEIR)) {
      server.exhaustNewClient();
      return server.startMillis();
    }
  }
}
