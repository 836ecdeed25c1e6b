package dev.weir.caller;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a header as applications do, so that a client gains nothing by adding lines to it. */
public final class FirstHeaderLine implements HeaderLines {
  private @Nullable String first;

  private FirstHeaderLine() {}

  /** Null if the header is absent or empty, or the host's code fails. */
  public static @Nullable String of(
      HeaderReader headers, @Nullable Object request, String name, Caller caller) {
    FirstHeaderLine lines = new FirstHeaderLine();
    try {
      lines.read(headers, request, name, caller);
      String line = lines.first;
      return line != null && name.equalsIgnoreCase("Authorization") ? withUsualScheme(line) : line;
    } catch (Throwable hostFailed) {
      return null;
    }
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

  @Override
  public int visit(int state, String line, Caller caller) {
    if (state == ABSENT && !line.isEmpty()) {
      first = line;
    }
    return 0;
  }
}
