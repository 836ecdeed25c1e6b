package dev.weir.config;

/**
 * A string that a later stage parses (an expression, an address range), with its place for error
 * messages. The place is no part of equality, so moving a line is no change to a reload.
 *
 * @param written as it is in the file, before any defined names were written out
 */
public record Text(String value, Location at, String written) {
  public Text(String value, Location at) {
    this(value, at, value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Text text && value.equals(text.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }
}
