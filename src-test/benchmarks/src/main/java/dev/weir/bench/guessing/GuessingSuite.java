package dev.weir.bench.guessing;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.UsageException;
import dev.weir.harness.Project;
import java.util.List;

/** Plays every scene on each chosen seed. Counts do not vary, so a missed goal is a failure. */
public final class GuessingSuite {
  /** The default, and the one that the README's chart shows. */
  private static final long CHARTED_SEED = 1;

  private GuessingSuite() {}

  public static void run(Selection selection, Figures figures) {
    List<Long> seeds = selection.filters().stream().map(GuessingSuite::seed).toList();
    for (long seed : seeds.isEmpty() ? List.of(CHARTED_SEED) : seeds) {
      Guesses guesses = Guesses.play(seed);
      guesses.table().print();
      boolean met = guesses.judge(figures);
      Takeovers takeovers = Takeovers.play(seed);
      takeovers.table().print();
      met &= takeovers.judge(figures);
      Owners owners = Owners.play(seed);
      owners.table().print();
      met &= owners.judge(figures);
      if (!met) {
        figures.fail("A goal is missed on seed " + seed + ".");
      }
      if (seed == CHARTED_SEED) {
        new Chart(guesses.contest(), takeovers.worstSprays(), owners.keptOut())
            .write(Project.file("docs").resolve("guessing.svg"));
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
