package dev.weir.config;

import java.util.List;

/** How much a limit does, from weakest to strongest. */
public enum Mode {
  OFF,
  SHADOW,
  ENFORCE;

  /**
   * The mode that the text names, whatever its letter case and the spaces around it.
   *
   * @throws ConfigException if it names none; the message leaves the place to the caller
   */
  public static Mode parse(String text) {
    List<String> spellings = Words.spellings(values());
    String mode = Words.find(spellings, Words.strip(text));
    if (mode == null) {
      throw new ConfigException(Words.unknown("mode", text, spellings));
    }
    return values()[spellings.indexOf(mode)];
  }

  public Mode weaker(Mode other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
