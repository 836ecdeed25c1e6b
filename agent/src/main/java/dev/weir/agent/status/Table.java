package dev.weir.agent.status;

import dev.weir.config.Printable;
import java.util.ArrayList;
import java.util.List;

/** Columns as wide as their text. */
final class Table {
  private static final String GUTTER = "  ";

  private Table() {}

  /**
   * The headings, then the rows.
   *
   * @param header has a {@code |} between headings, and a {@code >} in front aligns a column right
   */
  static List<String> lines(String header, List<List<String>> cells) {
    String[] headings = header.split("\\|", -1);
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of(header.replace(">", "").split("\\|", -1)));
    cells.forEach(row -> rows.add(row.stream().map(Printable::of).toList()));
    StringBuilder format = new StringBuilder();
    for (int column = 0; column < headings.length; column++) {
      int at = column;
      int width = rows.stream().mapToInt(row -> row.get(at).length()).max().orElseThrow();
      format.append(headings[column].startsWith(">") ? "%" : "%-").append(width + "s" + GUTTER);
    }
    return rows.stream()
        .map(row -> format.toString().formatted(row.toArray()).stripTrailing())
        .toList();
  }
}
