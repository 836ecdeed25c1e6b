package dev.weir.agent.cli;

import dev.weir.agent.control.Mailboxes;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "detach",
    description = "Take Weir out of a JVM, and restore its classes.",
    footer = {"", "Example:", "  weir detach 4242"})
final class DetachCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "PID", description = Target.PID_HELP)
  private @Nullable Long pid;

  @Override
  public Integer call() {
    Target target = Target.find(pid);
    Reply reply = target.ask(Request.Verb.DETACH, "");
    if (reply.code() == Reply.DONE) {
      // On Windows the JVM could not remove it while this letter was open.
      Mailboxes.delete(target.mailbox());
    }
    return Target.print(reply, spec);
  }
}
