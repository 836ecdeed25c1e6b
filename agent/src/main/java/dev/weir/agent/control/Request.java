package dev.weir.agent.control;

/**
 * What a command asks of a JVM.
 *
 * @param subject a caller or range, with an account or seconds on a second line; an account; a
 *     config file; or how many to list
 */
public record Request(Verb verb, String subject) {
  /** Sent by name, so that the command line and the agent may be of different versions. */
  public enum Verb {
    STATUS,
    STATUS_IN_COLOR,
    STATUS_AS_JSON,
    CHECK,
    WHY,
    UNLOCK,
    UNLOCK_ACCOUNT,
    UNLOCK_ALL,
    FORGET,
    TRUST,
    BLOCK,
    ATTACH,
    DETACH
  }
}
