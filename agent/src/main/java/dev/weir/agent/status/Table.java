package dev.weir.agent.status;

import dev.weir.config.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Columns as wide as their text. */
final class Table {
  private static final String GUTTER = "  ";

  private final String[] headings;
  private final List<List<String>> rows = new ArrayList<>();

  /** Headings have a {@code |} between them, and a {@code >} in front aligns a column right. */
  Table(String headings) {
    this.headings = headings.split("\\|", -1);
    add(headings.replace(">", "").split("\\|", -1));
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(Printable::of).toList());
  }

  /** The headings, then the rows. */
  List<String> lines() {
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
