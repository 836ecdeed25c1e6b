package dev.weir.config;

/** How much a limit does, from weakest to strongest. */
public enum Mode {
  OFF,
  SHADOW,
  ENFORCE;

  public Mode weaker(Mode other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
