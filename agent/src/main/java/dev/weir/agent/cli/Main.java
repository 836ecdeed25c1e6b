package dev.weir.agent.cli;

import dev.weir.agent.control.ControlException;
import dev.weir.agent.control.Reply;
import dev.weir.config.ConfigException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command. One that throws {@link ConfigException} prints its message and exits with 1. */
@Command(
    name = "weir",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = OwnJar.class,
    description = "Rate limits for a JVM server, with no change to its code.",
    footer = {
      "",
      "Here, weir stands for java -jar weir-agent.jar. Examples:",
      "  weir init",
      "  java -javaagent:weir-agent.jar=weir.json -jar app.jar",
      "  weir status",
      "  weir why 203.0.113.7 --account alice",
      "  weir unlock 203.0.113.7",
      "",
      "Exit codes: 0 done, 1 bad config or failure, 2 bad usage,",
      "3 no such JVM or no answer, 4 nothing was locked."
    },
    subcommands = {
      InitCommand.class,
      CheckCommand.class,
      StatusCommand.class,
      WhyCommand.class,
      UnlockCommand.class,
      AttachCommand.class,
      DetachCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(Main::reportUsage)
            .setExecutionExceptionHandler(Main::report)
            .execute(arguments));
  }

  /** The whole help after a slip would push the message out of sight. */
  private static int reportUsage(ParameterException failure, String[] arguments) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    if (arguments.length == 0) {
      command.usage(err);
    } else {
      err.println("weir: " + failure.getMessage());
      UnmatchedArgumentException.printSuggestions(failure, err);
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return Reply.USAGE;
  }

  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof ConfigException || failure instanceof ControlException)) {
      throw failure;
    }
    command.getErr().println("weir: " + failure.getMessage());
    return failure instanceof ControlException ? Reply.UNREACHABLE : Reply.FAILED;
  }
}
