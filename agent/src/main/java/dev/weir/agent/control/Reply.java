package dev.weir.agent.control;

/** What a command prints, and its exit code. */
public record Reply(int code, String text) {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int USAGE = 2;
  public static final int UNREACHABLE = 3;
  public static final int NOT_FOUND = 4;

  public static Reply done(String text) {
    return new Reply(DONE, text);
  }
}
