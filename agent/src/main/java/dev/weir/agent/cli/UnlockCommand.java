package dev.weir.agent.cli;

import dev.weir.agent.control.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "unlock",
    customSynopsis = {"weir unlock [PID] CALLER", "       weir unlock [PID] --all"},
    description = "Free a caller, or clear every count.",
    footer = {
      "",
      "Examples:",
      "  weir unlock 203.0.113.7",
      "  weir unlock 4242 2001:db8:0:1::/64",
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

  @Override
  public Integer call() {
    boolean hasPid = !words.isEmpty() && words.get(0).matches("\\d{1,18}");
    List<String> callers = words.subList(hasPid ? 1 : 0, words.size());
    if (callers.size() != (all ? 0 : 1)) {
      throw new ParameterException(
          spec.commandLine(), "Name one caller, or give --all. A pid comes first.");
    }
    Target target = Target.find(hasPid ? Long.valueOf(words.get(0)) : null);
    return Target.print(
        all
            ? target.ask(Request.Verb.UNLOCK_ALL, "")
            : target.ask(Request.Verb.UNLOCK, callers.get(0)),
        spec);
  }
}
