package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The scene in which each {@link Takeover} has two weeks of its own, since an attacker picks one.
 */
record Takeovers(long seed, Map<Takeover, Contest> contests) {
  /** The goal, against the best peer. */
  private static final int TIMES_FEWER_LOST = 8;

  /** Of the accounts that a list opens, where its addresses are used more than once. */
  private static final double LEAST_NAMED = 0.7;

  static Takeovers play(long seed) {
    Map<Takeover, Contest> contests = new EnumMap<>(Takeover.class);
    for (Takeover attacker : Takeover.values()) {
      contests.put(attacker, Contest.run(Workload.of(seed, attacker), new WeirLimits(true)));
    }
    return new Takeovers(seed, contests);
  }

  /** For each set of rules, the most accounts lost and the most logins refused under any spray. */
  Contest worstSprays() {
    return Contest.of(rows().mapToObj(this::worstSpray).toList());
  }

  private Score worstSpray(int row) {
    List<Score> scores =
        Takeover.SPRAYS.stream().map(spray -> contests.get(spray).all().get(row)).toList();
    Score lost = Collections.max(scores, Comparator.comparingInt(Score::takeovers));
    return lost.withRefused(scores.stream().mapToInt(Score::refused).max().orElseThrow());
  }

  /** Adds the figures, and returns whether the goal is met. */
  boolean judge(Figures figures) {
    String what = "Accounts lost to the worst spray, seed " + seed;
    boolean safer = worstSprays().judge(figures, what, Score::takeovers, TIMES_FEWER_LOST);
    Score list = contests.get(Takeover.LIST_FROM_FEW).weir();
    boolean named = list.named().size() >= LEAST_NAMED * list.takeovers();
    figures.add(
        "Accounts named by a suspect login, seed " + seed,
        Table.format("%,d", list.named().size()),
        Table.format("Opened by a list from 843 addresses: %,d", list.takeovers()),
        Table.format("%.0f%%", 100.0 * list.named().size() / list.takeovers()),
        Table.format("%.0f%%", 100 * LEAST_NAMED),
        Table.verdict(named));
    return safer && named;
  }

  Table table() {
    List<String> columns = new ArrayList<>(List.of("Rules"));
    contests.keySet().forEach(attacker -> columns.add(attacker.title));
    Table table =
        new Table(
            "Takeovers, seed " + seed,
            "Accounts taken over, and in brackets the right logins refused meanwhile.",
            columns);
    rows().forEach(row -> table.row(cells(row)));
    return table;
  }

  private List<String> cells(int row) {
    List<Score> scores = contests.values().stream().map(each -> each.all().get(row)).toList();
    List<String> cells = new ArrayList<>(List.of(scores.get(0).rules()));
    scores.forEach(
        score -> cells.add(Table.format("%,d (%,d)", score.takeovers(), score.refused())));
    return cells;
  }

  private IntStream rows() {
    return IntStream.range(0, contests.get(Takeover.SPRAY).all().size());
  }
}
