package dev.weir.bench.guessing;

import dev.weir.bench.report.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Draws each set of rules as a row of two bars: guesses let through, and right logins refused.
 * Unlike the labels of points in a plane, rows cannot run into each other when the figures change.
 */
final class Chart {
  private static final int WIDTH = 800;
  private static final int MARGIN = 24;
  private static final int FIRST_ROW = 112;
  private static final int ROW = 28;
  private static final int BAR_HEIGHT = 18;
  private static final int LONGEST_BAR = 230;
  private static final int GUESSES_LEFT = 170;
  private static final int REFUSED_LEFT = 485;

  /** It has a background of its own, so that it reads on a dark page too. */
  private static final String FRAME =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d"
           role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2328">
      <title>Guesses let through and right logins refused, by Weir and by models of other rules</title>
      <rect width="%1$d" height="%2$d" rx="6" fill="#ffffff"/>
      %3$s</svg>
      """;

  private static final String BOLD = " font-weight=\"bold\"";
  private static final String NOTE = " font-size=\"13\" fill=\"#59636e\"";

  private final StringBuilder shapes = new StringBuilder();
  private final List<Score> rows = new ArrayList<>();
  private final Score weir;

  Chart(Contest contest) {
    weir = contest.weir();
    rows.addAll(contest.peers());
    rows.addAll(List.of(weir, contest.unguarded()));
    rows.sort(Comparator.comparingInt(Score::guesses));
    text(MARGIN, 36, BOLD + " font-size=\"18\"", "Two simulated weeks of logins under attack");
    text(
        MARGIN,
        58,
        NOTE,
        Table.format(
            "%,d users, and %,d guesses in %d attacks. Shorter is better.",
            Workload.USERS, contest.none().guesses(), Attack.values().length));
    for (int row = 0; row < rows.size(); row++) {
      text(MARGIN, baseline(row), weight(rows.get(row)), rows.get(row).rules());
    }
    bars(GUESSES_LEFT, "Guesses let through", Score::guesses);
    bars(REFUSED_LEFT, "Right logins refused", Score::refused);
    text(
        MARGIN,
        baseline(rows.size()) + 10,
        NOTE,
        "The workload is simulated. The peers are models of documented rules, not the products.");
  }

  void write(Path file) {
    try {
      Files.writeString(file, Table.format(FRAME, WIDTH, baseline(rows.size() + 1), shapes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void bars(int left, String heading, ToIntFunction<Score> count) {
    text(left, FIRST_ROW - 14, BOLD, heading);
    double most = rows.stream().mapToInt(count).max().orElseThrow();
    for (int row = 0; row < rows.size(); row++) {
      Score score = rows.get(row);
      int length = (int) Math.ceil(LONGEST_BAR * (count.applyAsInt(score) / most));
      shapes.append(
          Table.format(
              "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
              left,
              FIRST_ROW + row * ROW,
              length,
              BAR_HEIGHT,
              score == weir ? "#0969da" : "#afb8c1"));
      String figure = Table.format("%,d", count.applyAsInt(score));
      text(left + length + 6, baseline(row), weight(score), figure);
    }
  }

  private String weight(Score score) {
    return score == weir ? BOLD : "";
  }

  private static int baseline(int row) {
    return FIRST_ROW + row * ROW + BAR_HEIGHT - 4;
  }

  private void text(int x, int y, String attributes, String words) {
    shapes.append(Table.format("<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, attributes, words));
  }
}
