package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.UsageException;
import dev.weir.harness.Project;
import java.util.List;

/** Plays the workload of each chosen seed. Counts do not vary, so a missed goal is a failure. */
public final class GuessingSuite {
  /** The default, and the one that the README's chart shows. */
  private static final long CHARTED_SEED = 1;

  private GuessingSuite() {}

  public static void run(Selection selection, Figures figures) {
    List<Long> seeds = selection.filters().stream().map(GuessingSuite::seed).toList();
    for (long seed : seeds.isEmpty() ? List.of(CHARTED_SEED) : seeds) {
      Contest contest = Contest.run(seed);
      contest.table().print();
      if (!contest.judge(figures)) {
        figures.fail("The goal is missed on seed " + seed + ".");
      }
      if (seed == CHARTED_SEED) {
        new Chart(contest).write(Project.file("docs").resolve("guessing.svg"));
      }
    }
  }

  private static long seed(String word) {
    try {
      return Long.parseLong(word);
    } catch (NumberFormatException e) {
      throw new UsageException("\"" + word + "\" is not a seed. Give whole numbers, as in 1 2 3.");
    }
  }
}
