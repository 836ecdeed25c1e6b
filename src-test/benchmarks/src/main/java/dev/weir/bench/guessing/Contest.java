package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/** All the rules on one workload. */
record Contest(Score none, List<Score> peers, Score unguarded, Score weir) {
  static Contest run(List<Login> logins, Defence weir) {
    return new Contest(
        Score.of("None", login -> true, logins),
        List.of(
            Score.of("fail2ban", new Fail2ban(false), logins),
            Score.of("fail2ban, doubling", new Fail2ban(true), logins),
            Score.of("CrowdSec", new CrowdSec(), logins),
            Score.of("Keycloak", new Keycloak(), logins),
            Score.of("Microsoft", new SmartLockout(), logins),
            Score.of("Auth0", new Auth0(), logins)),
        Score.of("Weir, guard off", new WeirLimits(false), logins),
        Score.of("Weir", weir, logins));
  }

  /** The inverse of {@link #all}. */
  static Contest of(List<Score> all) {
    int last = all.size() - 1;
    return new Contest(all.get(0), all.subList(1, last - 1), all.get(last - 1), all.get(last));
  }

  /** In the order of a table's rows. */
  List<Score> all() {
    List<Score> all = new ArrayList<>(List.of(none));
    all.addAll(peers);
    all.addAll(List.of(unguarded, weir));
    return all;
  }

  /**
   * Adds the figure, and returns whether Weir's count is {@code goal} times below the best peer's.
   */
  boolean judge(Figures figures, String what, ToIntFunction<Score> count, double goal) {
    Score best = Collections.min(peers, Comparator.comparingInt(count));
    int ours = count.applyAsInt(weir);
    int theirs = count.applyAsInt(best);
    boolean met = ours * goal <= theirs;
    figures.add(
        what,
        Table.format("%,d", ours),
        Table.format("%s: %,d", best.rules(), theirs),
        Table.format("%.2fx", (double) theirs / ours),
        Table.format("%.1fx", goal),
        Table.verdict(met));
    return met;
  }
}
