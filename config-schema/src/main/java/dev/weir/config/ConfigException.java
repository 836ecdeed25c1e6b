package dev.weir.config;

/** A fault in what the user wrote. The message is complete: place, problem and fix. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConfigException(Location at, String problem) {
    this(at + ": " + problem);
  }

  public ConfigException(String message) {
    super(message);
  }
}
