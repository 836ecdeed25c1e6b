package dev.weir.agent.log;

/** Keeps text from ending a line or steering a terminal. */
public final class Printable {
  private Printable() {}

  /** Writes control and format characters, and line separators, as Java escapes. */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            safe.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        default -> safe.append(c);
      }
    }
    return safe.toString();
  }
}
