package dev.weir.limit.lockout;

import java.util.Locale;

/** What the host made of an attempt. */
public enum Verdict {
  WRONG,
  RIGHT,
  NEUTRAL;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** As metrics and the status print it. */
  public String word() {
    return word;
  }
}
