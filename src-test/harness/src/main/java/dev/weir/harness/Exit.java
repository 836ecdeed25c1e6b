package dev.weir.harness;

/** How a process ended, and what it printed. */
public record Exit(int code, String out, String err) {
  /** Standard output, then standard error. */
  public String output() {
    return out + err;
  }

  /** Fails, with all that the process printed, unless its exit code is 0. */
  public Exit requireSuccess() {
    if (code != 0) {
      throw new AssertionError("The process ended with code " + code + ":\n" + output());
    }
    return this;
  }
}
