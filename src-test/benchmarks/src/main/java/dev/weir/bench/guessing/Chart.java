package dev.weir.bench.guessing;

import dev.weir.bench.report.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Draws each set of rules as a row of two bars: the harm done, and the right logins refused. Unlike
 * the labels of points in a plane, rows cannot run into each other when the figures change.
 */
final class Chart {
  private static final int WIDTH = 800;
  private static final int MARGIN = 24;
  private static final int FIRST_ROW = 100;
  private static final int ROW = 24;
  private static final int BAR_HEIGHT = 16;
  private static final int LONGEST_BAR = 230;
  private static final int HARM_LEFT = 170;
  private static final int REFUSED_LEFT = 485;

  /** It has a background of its own, so that it reads on a dark page too. */
  private static final String FRAME =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d"
           role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2328">
      <title>Guesses let through, accounts taken over and right logins refused, by Weir and by models of other rules</title>
      <rect width="%1$d" height="%2$d" rx="6" fill="#ffffff"/>
      %3$s</svg>
      """;

  private static final String BOLD = " font-weight=\"bold\"";
  private static final String NOTE = " font-size=\"13\" fill=\"#59636e\"";

  private final StringBuilder shapes = new StringBuilder();
  private List<Score> rows = List.of();

  /** Where the panel that is being drawn begins. */
  private int top;

  Chart(Contest guesses, Contest sprays, Contest owners) {
    panel(
        "Two simulated weeks of logins under attack",
        Table.format(
            "%,d users, and %,d guesses in %d attacks. Shorter is better.",
            Workload.USERS, guesses.none().guesses(), Attack.values().length),
        guesses,
        "Guesses let through",
        Score::guesses);
    panel(
        "Common passwords sprayed, from a new address for each try",
        Table.format(
            "The worst of %d sprays for each bar. With no defence, %,d accounts are taken over.",
            Takeover.SPRAYS.size(), sprays.none().takeovers()),
        sprays,
        "Accounts taken over",
        Score::takeovers);
    panel(
        "Accounts guessed at every five minutes, to keep their owners out",
        Table.format(
            "%d accounts, whose owners sign in %,d times. Most use browsers that keep cookies.",
            KeepOut.TARGETS.size(), owners.none().served()),
        owners,
        "Guesses let through",
        Score::guesses);
    text(
        MARGIN,
        top + 24,
        NOTE,
        "The workload is simulated. The peers are models of documented rules, not the products.");
  }

  private void panel(
      String title, String note, Contest contest, String heading, ToIntFunction<Score> harm) {
    rows = contest.all().stream().skip(1).sorted(Comparator.comparingInt(harm)).toList();
    text(MARGIN, top + 36, BOLD + " font-size=\"18\"", title);
    text(MARGIN, top + 58, NOTE, note);
    for (int row = 0; row < rows.size(); row++) {
      text(MARGIN, baseline(row), weight(rows.get(row)), rows.get(row).rules());
    }
    bars(HARM_LEFT, heading, harm);
    bars(REFUSED_LEFT, "Right logins refused", Score::refused);
    top += FIRST_ROW + rows.size() * ROW;
  }

  void write(Path file) {
    try {
      Files.writeString(file, Table.format(FRAME, WIDTH, top + 44, shapes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void bars(int left, String heading, ToIntFunction<Score> count) {
    text(left, top + FIRST_ROW - 12, BOLD, heading);
    double most = rows.stream().mapToInt(count).max().orElseThrow();
    for (int row = 0; row < rows.size(); row++) {
      Score score = rows.get(row);
      int length = (int) Math.ceil(LONGEST_BAR * (count.applyAsInt(score) / most));
      shapes.append(
          Table.format(
              "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
              left,
              top + FIRST_ROW + row * ROW,
              length,
              BAR_HEIGHT,
              isWeir(score) ? "#0969da" : "#afb8c1"));
      String figure = Table.format("%,d", count.applyAsInt(score));
      text(left + length + 6, baseline(row), weight(score), figure);
    }
  }

  private static boolean isWeir(Score score) {
    return score.rules().equals("Weir");
  }

  private static String weight(Score score) {
    return isWeir(score) ? BOLD : "";
  }

  private int baseline(int row) {
    return top + FIRST_ROW + row * ROW + BAR_HEIGHT - 3;
  }

  private void text(int x, int y, String attributes, String words) {
    shapes.append(Table.format("<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, attributes, words));
  }
}
