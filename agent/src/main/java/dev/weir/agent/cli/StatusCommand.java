package dev.weir.agent.cli;

import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.status.Locks;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description = "Show the mode, the bindings, the counts, and who is attacked or locked out.",
    footer = {
      "",
      "Examples:",
      "  weir status",
      "  weir status 4242 --watch",
      "  weir status --json | jq .locks"
    })
final class StatusCommand implements Callable<Integer> {
  /** Leaves the rest of the status on the screen. */
  private static final int TABLE_LOCKS = 10;

  private static final int JSON_LOCKS = 1000;
  private static final long WATCH_MILLIS = 1000;
  private static final String CLEAR_SCREEN = "\033[H\033[2J";

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "PID", description = Target.PID_HELP)
  private @Nullable Long pid;

  @Option(names = "--json", description = "Print one JSON object on one line.")
  private boolean json;

  @Option(names = "--check", description = "Exit with 1 if a binding has failed or there is a gap.")
  private boolean check;

  @Option(names = "--watch", description = "Print again every second, until Ctrl-C.")
  private boolean watch;

  @Option(
      names = "--locks",
      paramLabel = "N",
      description =
          "List up to N rows of each kind (default "
              + TABLE_LOCKS
              + "; "
              + JSON_LOCKS
              + " with --json).")
  private @Nullable Integer locks;

  @Override
  public Integer call() throws InterruptedException {
    int listed = Objects.requireNonNullElse(locks, json ? JSON_LOCKS : TABLE_LOCKS);
    if (listed < 0 || listed > Locks.MAX_LISTED) {
      throw new ParameterException(
          spec.commandLine(), "--locks takes 0 to " + Locks.MAX_LISTED + ".");
    }
    boolean screen = !json && Ansi.AUTO.enabled();
    Request.Verb table = screen ? Request.Verb.STATUS_IN_COLOR : Request.Verb.STATUS;
    Target target = Target.find(pid);
    while (true) {
      Reply reply =
          target.ask(json ? Request.Verb.STATUS_AS_JSON : table, Integer.toString(listed));
      if (watch && !json) {
        spec.commandLine().getOut().print(screen ? CLEAR_SCREEN : "\n");
      }
      int code = Target.print(reply, spec);
      if (check && code == Reply.DONE) {
        Reply verdict = target.ask(Request.Verb.CHECK, "");
        code = verdict.code() == Reply.DONE ? code : Target.print(verdict, spec);
      }
      // The error is a pipe whose reader has gone.
      if (!watch || code != Reply.DONE || System.out.checkError()) {
        return code;
      }
      Thread.sleep(WATCH_MILLIS);
    }
  }
}
