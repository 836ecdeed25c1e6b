package dev.weir.config;

/** A fault in what the user wrote. The message is complete: place, problem and fix. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final String HIDDEN =
      "the value of %s is not valid here. See this key in docs/configuration.md.";

  /** The problem may quote the value, so it is left out if that came from the environment. */
  public ConfigException(Location at, String problem) {
    this(at + ": " + (at.template() == null ? problem : HIDDEN.formatted(at.shown(""))));
  }

  public ConfigException(String message) {
    super(message);
  }
}
