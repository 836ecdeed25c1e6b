package dev.weir.config;

import org.jspecify.annotations.Nullable;

/**
 * Where a value was written: {@code key} is a path such as {@code bindings[2].when}.
 *
 * @param template the string with {@code ${env:NAME}} that gave the value, or null. Messages show
 *     it in place of the value, which may be a secret.
 */
public record Location(String file, int line, String key, @Nullable String template) {
  public Location(String file, int line, String key) {
    this(file, line, key, null);
  }

  /** What a message may show for the value. */
  String shown(Object value) {
    return template == null ? value.toString() : Words.show(template);
  }

  @Override
  public String toString() {
    return file + ":" + line + (key.isEmpty() ? "" : ": " + key);
  }
}
