package dev.weir.route;

/** A pattern in which a star stands for any text. */
public final class Glob {
  /** The text before, between and after the stars. */
  private final String[] parts;

  public Glob(String pattern) {
    parts = pattern.split("\\*", -1);
  }

  public boolean matches(String text) {
    return matches(text, 0, text.length(), false);
  }

  /** Takes each part at its first fit, so the time is linear in what a client sends. */
  boolean matches(String text, int start, int end, boolean anyCase) {
    int last = parts.length - 1;
    int tail = end - parts[last].length();
    if (tail < start || !isAt(last, text, tail, anyCase) || !isAt(0, text, start, anyCase)) {
      return false;
    }
    int at = start + parts[0].length();
    for (int i = 1; i < last; i++) {
      while (at <= tail && !isAt(i, text, at, anyCase)) {
        at++;
      }
      at += parts[i].length();
    }
    return last == 0 ? tail == start : at <= tail;
  }

  private boolean isAt(int part, String text, int at, boolean anyCase) {
    return text.regionMatches(anyCase, at, parts[part], 0, parts[part].length());
  }
}
