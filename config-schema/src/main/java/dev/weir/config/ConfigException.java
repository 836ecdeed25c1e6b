package dev.weir.config;

/** A fault in what the user wrote. The message is complete: place, problem and fix. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The problem may quote the value, so it is left out if that came from the environment. */
  public ConfigException(Location at, String problem) {
    this(
        at
            + ": "
            + (at.template() == null
                ? problem
                : "the value of "
                    + at.shown("")
                    + " is not valid here. See this key in docs/configuration.md."));
  }

  public ConfigException(String message) {
    super(message);
  }
}
