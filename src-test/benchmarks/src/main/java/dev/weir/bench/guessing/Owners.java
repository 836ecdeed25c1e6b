package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.List;

/**
 * The scene in which users have {@link Browsers}, and attackers cost them their logins.
 *
 * @param keptOut counts only the logins to the accounts of {@link KeepOut}
 * @param sprayed Weir under {@link Takeover#MIXED_SPRAY}
 */
record Owners(long seed, Contest keptOut, Score sprayed) {
  /** The goal, against the best peer that locks an account for strangers only. */
  private static final double TIMES_FEWER_REFUSED = 2.8;

  private static final int MOST_REFUSED_UNDER_SPRAY = 200;

  static Owners play(long seed) {
    List<Login> plain = Workload.of(seed, new KeepOut());
    List<Login> logins = Browsers.addTo(plain, seed);
    Contest contest =
        new Contest(
            score("None", login -> true, logins),
            List.of(
                score("Microsoft", new SmartLockout(), logins),
                score("Device cookies", new DeviceCookies(), logins)),
            score("Weir, cookie off", new WeirLimits(true), plain),
            score("Weir", new WeirLimits(true), logins));
    List<Login> spray = Browsers.addTo(Workload.of(seed, Takeover.MIXED_SPRAY), seed);
    return new Owners(seed, contest, Score.of("Weir", new WeirLimits(true), spray));
  }

  private static Score score(String rules, Defence defence, List<Login> logins) {
    return Score.of(rules, defence, logins, KeepOut::reaches);
  }

  /** Adds the figures, and returns whether both goals are met. */
  boolean judge(Figures figures) {
    String what = "Owners refused under attack, seed " + seed;
    boolean kinder = keptOut.judge(figures, what, Score::refused, TIMES_FEWER_REFUSED);
    boolean cheap = sprayed.refused() <= MOST_REFUSED_UNDER_SPRAY;
    figures.add(
        "Right logins refused under a mixed spray, with browsers, seed " + seed,
        Table.format("%,d", sprayed.refused()),
        Table.format("Served: %,d", sprayed.served()),
        Table.NONE,
        Table.format("At most %,d", MOST_REFUSED_UNDER_SPRAY),
        Table.verdict(cheap));
    return kinder && cheap;
  }

  Table table() {
    Table table =
        new Table(
            "Owners, seed " + seed,
            Table.format(
                "%d accounts are guessed at every five minutes. Their owners sign in %,d times.",
                KeepOut.TARGETS.size(), keptOut.none().served()),
            List.of("Rules", "Guesses let through", "Owners' logins refused"));
    for (Score score : keptOut.all()) {
      String guesses = Table.format("%,d", score.guesses());
      table.row(List.of(score.rules(), guesses, Table.format("%,d", score.refused())));
    }
    return table;
  }
}
