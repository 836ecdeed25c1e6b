package dev.weir.config;

/** Where a value was written: {@code key} is a path such as {@code bindings[2].when}. */
public record Location(String file, int line, String key) {
  @Override
  public String toString() {
    return file + ":" + line + (key.isEmpty() ? "" : ": " + key);
  }
}
