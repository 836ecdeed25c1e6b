package dev.weir.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The {@code log} block. Without a file, lines go to standard error. Errors name the file as {@code
 * shown}.
 */
public record LogConfig(Format format, @Nullable Path file, String shown) {
  public static final LogConfig DEFAULT = new LogConfig(Format.TEXT, null, "");

  /** How a line is written. */
  public enum Format {
    TEXT,
    JSON
  }
}
