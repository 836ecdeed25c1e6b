package dev.weir.bench.report;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Markdown table. */
public final class Table {
  /** The cell of something that was not measured. */
  public static final String NONE = "-";

  private final StringBuilder text;

  public Table(String title, String legend, List<String> columns) {
    text = new StringBuilder("\n### " + title + "\n\n" + legend + "\n\n");
    row(columns);
    row(Collections.nCopies(columns.size(), "---"));
  }

  public static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  public static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  public void row(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  public void print() {
    System.out.print(text);
  }
}
