package dev.weir.caller;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes text of what a {@link HeaderReader} returns. What cannot be read counts as absent. */
public final class HeaderText {
  private static final HeaderLines<List<String>> LISTING =
      (state, line, list) -> {
        list.add(line);
        return 0;
      };

  private HeaderText() {}

  public static List<String> listOf(@Nullable Object header) {
    List<String> lines = new ArrayList<>();
    try {
      LISTING.visitAny(HeaderLines.ABSENT, header, lines);
      return lines;
    } catch (Throwable hostFailed) {
      return List.of();
    }
  }

  /** All lines, with line feeds between them; null if there is none. */
  public static @Nullable String joined(@Nullable Object header) {
    List<String> all = listOf(header);
    return all.isEmpty() ? null : all.size() == 1 ? all.get(0) : String.join("\n", all);
  }

  /**
   * Reads a header as applications do, so that a client gains nothing by adding lines to it.
   *
   * @return null if it is absent or empty
   */
  public static @Nullable String firstLine(
      HeaderReader headers, @Nullable Object request, String name) {
    Object header = headers.read(request, name);
    List<String> lines = header instanceof String text ? List.of(text) : listOf(header);
    if (lines.isEmpty() || lines.get(0).isEmpty()) {
      return null;
    }
    return name.equalsIgnoreCase("Authorization") ? withUsualScheme(lines.get(0)) : lines.get(0);
  }

  /** HTTP ignores the letter case of a scheme and the number of spaces after it. */
  private static String withUsualScheme(String line) {
    int space = line.indexOf(' ');
    if (space < 1) {
      return line;
    }
    String scheme =
        Character.toUpperCase(line.charAt(0)) + line.substring(1, space).toLowerCase(Locale.ROOT);
    return scheme + ' ' + line.substring(space).strip();
  }
}
