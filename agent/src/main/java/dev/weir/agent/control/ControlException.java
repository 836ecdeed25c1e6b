package dev.weir.agent.control;

/** A JVM cannot be reached. The message gives the cause and the fix. */
public final class ControlException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ControlException(String message) {
    super(message);
  }
}
