package dev.weir.limit;

import java.util.Locale;

/** Tells which names a user store may take for one. */
public final class Names {
  private Names() {}

  /** Without outer spaces and letter case; the same object if it has neither. */
  public static String fold(String name) {
    boolean plain = true;
    for (int i = 0; plain && i < name.length(); i++) {
      char c = name.charAt(i);
      plain = c > ' ' && c < 0x80 && (c < 'A' || c > 'Z');
    }
    if (plain) {
      return name;
    }
    // As equalsIgnoreCase compares each letter, and then as a whole, where "ß" is "ss".
    int[] letters =
        name.trim()
            .strip()
            .codePoints()
            .map(c -> Character.toLowerCase(Character.toUpperCase(c)))
            .toArray();
    return new String(letters, 0, letters.length).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }
}
