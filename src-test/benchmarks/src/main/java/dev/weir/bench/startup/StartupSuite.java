package dev.weir.bench.startup;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Rounds;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares start-up with no agent, with Weir and with the OpenTelemetry agent. */
public final class StartupSuite {
  /** The target: the share of what OpenTelemetry's agent adds. */
  private static final double SHARE = 0.15;

  private static final int JVMS = 5;

  private enum Program {
    ONE_CALL,
    BOOT
  }

  private StartupSuite() {}

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(Selection.words(Program.values()));
    for (Program program : selection.pick(Program.values())) {
      figures.attempt(
          Selection.word(program),
          program == Program.BOOT
              ? () -> boot(selection.jvms(JVMS), figures)
              : () -> oneCall(selection, figures));
    }
  }

  private static void oneCall(Selection selection, Figures figures) {
    List<Agent> agents = new ArrayList<>(List.of(Agent.values()));
    if (selection.weirOnly()) {
      agents.remove(Agent.OPENTELEMETRY);
    }
    Map<Agent, Samples> millis =
        Rounds.interleave("One call", selection.jvms(JVMS), agents, Agent::millisToFirstCall);
    double bare = millis.get(Agent.NONE).median();
    for (Agent weir : List.of(Agent.WEIR, Agent.WEIR_WITHOUT_FILE)) {
      String title =
          "Start-up added, " + (weir == Agent.WEIR ? "one woven class" : "no file, all presets");
      double added = millis.get(weir).median() - bare;
      if (selection.weirOnly()) {
        figures.add(title, Table.format("%,.0f ms", added), Table.NONE, Table.NONE);
        continue;
      }
      double addedByPeer = millis.get(Agent.OPENTELEMETRY).median() - bare;
      figures.add(
          title,
          Table.format("%,.0f ms", added),
          Table.format("OpenTelemetry's agent: %,.0f ms", addedByPeer),
          Table.format("%.1fx", addedByPeer / added),
          Table.format("%.1fx", 1 / SHARE),
          Table.verdict(added <= SHARE * addedByPeer));
    }
  }

  private static void boot(int rounds, Figures figures) {
    Map<Setup, Samples> millis =
        Rounds.interleave(
            Application.BOOT.title,
            rounds,
            List.of(Setup.NOTHING, Setup.WEIR, Setup.WEIR_WITHOUT_FILE),
            StartupSuite::millisToBoot);
    double bare = millis.get(Setup.NOTHING).median();
    for (Setup weir : List.of(Setup.WEIR, Setup.WEIR_WITHOUT_FILE)) {
      double with = millis.get(weir).median();
      figures.add(
          "Spring Boot's start, " + (weir == Setup.WEIR ? "a file" : "no file"),
          Table.format("%,.0f ms", with),
          Table.format("No agent: %,.0f ms", bare),
          Table.format("%.2fx", bare / with));
    }
  }

  private static double millisToBoot(Setup setup) {
    try (Server server = new Server(Application.BOOT, setup)) {
      server.exhaustNewClient();
      return server.startMillis();
    }
  }
}
