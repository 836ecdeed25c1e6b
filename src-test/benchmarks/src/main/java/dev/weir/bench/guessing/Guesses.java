package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The scene in which every {@link Attack} is played in the same two weeks.
 *
 * @param restarted Weir with a restart each day. The peers keep their counts in a store.
 */
record Guesses(long seed, Contest contest, Score restarted) {
  // The goal, against the best peer by each measure.
  private static final int TIMES_FEWER_GUESSES = 5;
  private static final int TIMES_FEWER_REFUSED = 2;
  private static final double TIMES_FEWER_GUESSES_RESTARTED = 2.8;
  private static final double TIMES_FEWER_REFUSED_RESTARTED = 1.5;

  /** Fewer than one in so many of the users' right logins may be reported as suspect. */
  private static final int LOGINS_PER_SUSPECT = 10_000;

  static Guesses play(long seed) {
    List<Login> logins = Workload.of(seed);
    return new Guesses(
        seed,
        Contest.run(logins, new WeirLimits(true)),
        Score.of("Weir, restarted daily", new WeirLimits(true, Login.DAY), logins));
  }

  /** Adds the figures, and returns whether every goal is met. */
  boolean judge(Figures figures) {
    Contest restarts = new Contest(contest.none(), contest.peers(), contest.unguarded(), restarted);
    boolean met = judge(figures, contest, "", TIMES_FEWER_GUESSES, TIMES_FEWER_REFUSED);
    met &=
        judge(
            figures,
            restarts,
            ", daily restarts",
            TIMES_FEWER_GUESSES_RESTARTED,
            TIMES_FEWER_REFUSED_RESTARTED);
    Score weir = contest.weir();
    boolean quiet = weir.suspected() * LOGINS_PER_SUSPECT < weir.served();
    figures.add(
        "Users' logins reported as suspect, seed " + seed,
        Table.format("%,d", weir.suspected()),
        Table.format("Served: %,d", weir.served()),
        Table.NONE,
        Table.format("Under 1 in %,d", LOGINS_PER_SUSPECT),
        Table.verdict(quiet));
    return met && quiet;
  }

  private boolean judge(
      Figures figures, Contest scene, String name, double guesses, double refused) {
    String where = name + ", seed " + seed;
    boolean safer = scene.judge(figures, "Guesses let through" + where, Score::guesses, guesses);
    boolean kinder = scene.judge(figures, "Right logins refused" + where, Score::refused, refused);
    return safer && kinder;
  }

  Table table() {
    List<String> columns = new ArrayList<>(List.of("Rules"));
    Stream.of(Attack.values()).forEach(attack -> columns.add(attack.title));
    columns.addAll(List.of("All guesses", "Right logins refused"));
    Table table =
        new Table(
            "Guessing, seed " + seed,
            "Guesses that reach the password check. The workload is simulated, and the peers are"
                + " models of their documented rules.",
            columns);
    contest.all().forEach(score -> table.row(cells(score)));
    table.row(cells(restarted));
    return table;
  }

  private static List<String> cells(Score score) {
    List<String> cells = new ArrayList<>(List.of(score.rules()));
    for (Attack attack : Attack.values()) {
      cells.add(Table.format("%,d", score.checked().get(attack)));
    }
    cells.add(Table.format("%,d", score.guesses()));
    cells.add(Table.format("%,d", score.refused()));
    return cells;
  }
}
