package dev.weir.caller;

import org.jspecify.annotations.Nullable;

/** Reads a header as applications do, so that a client gains nothing by adding lines to it. */
public final class FirstHeaderLine extends HeaderLines {
  private @Nullable String first;

  private FirstHeaderLine() {}

  /** Null if the header is absent or empty, or the host's code fails. */
  public static @Nullable String of(
      HeaderReader headers, @Nullable Object request, String name, Caller caller) {
    FirstHeaderLine lines = new FirstHeaderLine();
    try {
      lines.read(headers, request, name, caller);
      return lines.first;
    } catch (Throwable hostFailed) {
      return null;
    }
  }

  @Override
  int visit(int state, String line, Caller caller) {
    if (state == ABSENT && !line.isEmpty()) {
      first = line;
    }
    return 0;
  }
}
