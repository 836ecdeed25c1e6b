package dev.weir.harness;

/** Weir's command line: {@code java -jar weir-agent.jar ...}. */
public final class WeirCommand {
  private WeirCommand() {}

  public static Exit run(String... args) {
    return of(args).run();
  }

  /** The command, not yet started, for a test that sets its directory or keeps it running. */
  public static Jvm of(String... args) {
    return Jvm.jar(Project.agentJar()).args(args);
  }
}
