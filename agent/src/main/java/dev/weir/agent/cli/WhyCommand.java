package dev.weir.agent.cli;

import dev.weir.agent.control.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "why",
    customSynopsis = "weir why [PID] ADDRESS [--account NAME]",
    description = "Explain why a user is refused, and what would end it.",
    footer = {"", "Example:", "  weir why 203.0.113.7 --account alice"})
final class WhyCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(
      arity = "0..2",
      paramLabel = "[PID] ADDRESS",
      hideParamSyntax = true,
      description = {Target.PID_HELP, "The address is the user's own, not a proxy's."})
  private List<String> words = new ArrayList<>();

  @Option(names = "--account", paramLabel = "NAME", description = "The name as the user types it.")
  private @Nullable String account;

  @Override
  public Integer call() {
    Operands operands = Operands.of(words);
    if (operands.rest().size() != 1) {
      throw new ParameterException(spec.commandLine(), "Name one address. A pid comes first.");
    }
    String subject = operands.rest().get(0).strip() + (account == null ? "" : "\n" + account);
    return Target.print(Target.find(operands.pid()).ask(Request.Verb.WHY, subject), spec);
  }
}
