package dev.weir.agent.status;

import dev.weir.config.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Columns as wide as their text. */
final class Table {
  private static final String GUTTER = "  ";

  private final String alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /**
   * @param alignment a letter for each column: {@code l} for left, {@code r} for right
   */
  Table(String alignment, String... headings) {
    this.alignment = alignment;
    add(headings);
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(Printable::of).toList());
  }

  /** The headings, then the rows. */
  List<String> lines() {
    int[] widths = new int[alignment.length()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = row.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      line.append(alignment.charAt(column) == 'r' ? padding + cell : cell + padding).append(GUTTER);
    }
    return line.toString().stripTrailing();
  }
}
