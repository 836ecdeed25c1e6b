package dev.weir.config;

/**
 * A string that a later stage parses (an expression, an address range), with its place for error
 * messages. The place is no part of equality, so moving a line is no change to a reload.
 */
public record Text(String value, Location at) {
  @Override
  public boolean equals(Object other) {
    return other instanceof Text text && value.equals(text.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }
}
