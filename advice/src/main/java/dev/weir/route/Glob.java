package dev.weir.route;

/** A pattern in which a star stands for any text. */
public final class Glob {
  /** The text before, between and after the stars. */
  private final String[] parts;

  public Glob(String pattern) {
    parts = pattern.split("\\*", -1);
  }

  /** Takes each part at its first fit, so the time is linear in what a client sends. */
  public boolean matches(String text) {
    if (parts.length == 1 || !text.startsWith(parts[0])) {
      return text.equals(parts[0]);
    }
    int from = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int at = text.indexOf(parts[i], from);
      if (at < 0) {
        return false;
      }
      from = at + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return text.length() - from >= last.length() && text.endsWith(last);
  }
}
