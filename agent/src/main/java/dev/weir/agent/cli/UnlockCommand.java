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
    name = "unlock",
    customSynopsis = {
      "weir unlock [PID] CALLER",
      "       weir unlock [PID] --account NAME",
      "       weir unlock [PID] --all"
    },
    description = "Free a caller, an account or a budget's key, or clear every count.",
    footer = {
      "",
      "Examples:",
      "  weir unlock 203.0.113.7",
      "  weir unlock 4242 2001:db8:0:1::/64",
      "  weir unlock --account alice",
      "  weir unlock 4242 --all"
    })
final class UnlockCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(
      arity = "0..2",
      paramLabel = "[PID] CALLER",
      hideParamSyntax = true,
      description = {
        Target.PID_HELP,
        "The caller is an address, or a name as status prints it. For a budget it may also be a"
            + " user, a header's value or a key's id."
      })
  private List<String> words = new ArrayList<>();

  @Option(names = "--all", description = "Clear every lockout, failure, budget and cooldown.")
  private boolean all;

  @Option(names = "--account", paramLabel = "NAME", description = "Free an account, everywhere.")
  private @Nullable String account;

  @Override
  public Integer call() {
    Operands operands = Operands.of(words);
    if (operands.rest().size() + (account == null ? 0 : 1) + (all ? 1 : 0) != 1) {
      throw new ParameterException(
          spec.commandLine(), "Give one caller, or --account, or --all. A pid comes first.");
    }
    Target target = Target.find(operands.pid());
    if (account != null) {
      return Target.print(target.ask(Request.Verb.UNLOCK_ACCOUNT, account), spec);
    }
    return Target.print(
        all
            ? target.ask(Request.Verb.UNLOCK_ALL, "")
            : target.ask(Request.Verb.UNLOCK, operands.rest().get(0)),
        spec);
  }
}
