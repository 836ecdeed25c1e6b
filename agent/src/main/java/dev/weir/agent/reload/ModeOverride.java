package dev.weir.agent.reload;

import dev.weir.config.ConfigException;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Lays {@code -Dweir.mode}, or else {@code WEIR_MODE}, over the mode of the file. */
public final class ModeOverride {
  private static final String PROPERTY = "weir.mode";
  private static final String VARIABLE = "WEIR_MODE";

  private ModeOverride() {}

  /** The name of the setting that overrides the file, if one does. */
  public static @Nullable String source() {
    if (!System.getProperty(PROPERTY, "").isBlank()) {
      return "-D" + PROPERTY;
    }
    return value().isBlank() ? null : VARIABLE;
  }

  /** Whether the operator has switched Weir off, whatever the file says. */
  public static boolean isOff() {
    try {
      return source() != null && Mode.parse(value()) == Mode.OFF;
    } catch (ConfigException misspelt) {
      return false;
    }
  }

  /** Someone who edits the file's mode in vain must learn why. */
  public static void announce(Logger log) {
    if (source() != null) {
      log.info("{}={} overrides the mode of the file", source(), value());
    }
  }

  static WeirConfig applyTo(WeirConfig config) {
    if (source() == null) {
      return config;
    }
    try {
      Mode mode = Mode.parse(value());
      if (mode != Mode.OFF && config.bindings().isEmpty() && !config.hasRoutes()) {
        throw new ConfigException(
            config.file() + " has no preset and no binding, so nothing would be limited. Add one.");
      }
      return config.withMode(mode);
    } catch (ConfigException e) {
      throw new ConfigException(source() + ": " + e.getMessage());
    }
  }

  private static String value() {
    String property = System.getProperty(PROPERTY, "");
    return property.isBlank() ? Objects.requireNonNullElse(System.getenv(VARIABLE), "") : property;
  }
}
