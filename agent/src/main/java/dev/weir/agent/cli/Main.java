package dev.weir.agent.cli;

import dev.weir.agent.control.ControlException;
import dev.weir.agent.control.Reply;
import dev.weir.config.ConfigException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command. One that throws {@link ConfigException} prints its message and exits with 1. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    CommandLine weir = new CommandLine(new CommandSet());
    // Picocli would list them by the alphabet.
    for (String name :
        List.of("status", "why", "unlock", "forget", "trust", "block", "attach", "detach")) {
      weir.addSubcommand(CommandLine.getCommandMethods(CommandSet.class, name).get(0));
    }
    System.exit(
        weir.addSubcommand(new CommandLine.HelpCommand())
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
