package dev.weir.agent.cli;

import dev.weir.config.ConfigException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Runs a command. One that throws {@link ConfigException} prints its message and exits with 1. */
@Command(
    name = "weir",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = OwnJar.class,
    description = "Rate limits for a JVM server, with no change to its code.",
    subcommands = {
      InitCommand.class,
      CheckCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setExecutionExceptionHandler(Main::report).execute(arguments));
  }

  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof ConfigException)) {
      throw failure;
    }
    command.getErr().println("weir: " + failure.getMessage());
    return 1;
  }
}
