package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/** All the rules on the workload of one seed. */
record Contest(long seed, Score none, List<Score> peers, Score unguarded, Score weir) {
  // The goal, against the best peer by each measure.
  private static final int TIMES_FEWER_GUESSES = 5;
  private static final int TIMES_FEWER_REFUSED = 2;

  static Contest run(long seed) {
    List<Login> logins = Workload.of(seed);
    return new Contest(
        seed,
        Score.of("None", login -> true, logins),
        List.of(
            Score.of("fail2ban", new Fail2ban(false), logins),
            Score.of("fail2ban, doubling", new Fail2ban(true), logins),
            Score.of("CrowdSec", new CrowdSec(), logins),
            Score.of("Keycloak", new Keycloak(), logins),
            Score.of("Microsoft", new SmartLockout(), logins),
            Score.of("Auth0", new Auth0(), logins)),
        Score.of("Weir, guard off", new WeirLimits(false), logins),
        Score.of("Weir", new WeirLimits(true), logins));
  }

  /** Adds the figures, and returns whether the goal is met. */
  boolean judge(Figures figures) {
    boolean safer = judge(figures, "Guesses let through", Score::guesses, TIMES_FEWER_GUESSES);
    boolean kinder = judge(figures, "Right logins refused", Score::refused, TIMES_FEWER_REFUSED);
    return safer && kinder;
  }

  private boolean judge(Figures figures, String what, ToIntFunction<Score> count, int goal) {
    Score best = Collections.min(peers, Comparator.comparingInt(count));
    int ours = count.applyAsInt(weir);
    int theirs = count.applyAsInt(best);
    boolean met = ours * goal <= theirs;
    figures.add(
        what + ", seed " + seed,
        Table.format("%,d", ours),
        Table.format("%s: %,d", best.rules(), theirs),
        Table.format("%.2fx", (double) theirs / ours),
        goal + "x",
        Table.verdict(met));
    return met;
  }

  Table table() {
    List<String> columns = new ArrayList<>(List.of("Rules"));
    none.checked().keySet().forEach(attack -> columns.add(attack.title));
    columns.addAll(List.of("All guesses", "Right logins refused"));
    Table table =
        new Table(
            "Guessing, seed " + seed,
            "Guesses that reach the password check. The workload is simulated, and the peers are"
                + " models of their documented rules.",
            columns);
    table.row(cells(none));
    peers.forEach(peer -> table.row(cells(peer)));
    table.row(cells(unguarded));
    table.row(cells(weir));
    return table;
  }

  private static List<String> cells(Score score) {
    List<String> cells = new ArrayList<>(List.of(score.rules()));
    score.checked().values().forEach(count -> cells.add(Table.format("%,d", count)));
    cells.add(Table.format("%,d", score.guesses()));
    cells.add(Table.format("%,d", score.refused()));
    return cells;
  }
}
