package dev.weir.agent.cli;

import dev.weir.agent.control.ControlException;
import dev.weir.agent.control.Letter;
import dev.weir.agent.control.Mailboxes;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.config.ConfigReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import net.bytebuddy.agent.ByteBuddyAgent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "attach",
    description = "Protect a JVM that is already running.",
    footer = {"", "Example:", "  weir attach 4242 weir.json"})
@SuppressWarnings("NullAway.Init")
final class AttachCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "PID", description = "The JVM's process id.")
  private long pid;

  @Parameters(index = "1", paramLabel = "CONFIG", description = "The weir.json to run with.")
  private Path config;

  @Override
  public Integer call() {
    // A plain mistake is found before anything is loaded into the JVM.
    ConfigReader.read(config);
    Reply reply;
    try {
      Processes.requireJvm(pid);
      reply = attach();
    } catch (IOException e) {
      throw new ControlException("cannot attach to " + pid + ": " + e);
    }
    if (reply.code() == Reply.DONE) {
      Reply status = Target.find(pid).ask(Request.Verb.STATUS, "0");
      reply = new Reply(status.code(), "Attached.\n\n" + status.text());
    }
    return Target.print(reply, spec);
  }

  private Reply attach() throws IOException {
    Path parent =
        Mailboxes.parents().stream()
            .filter(Files::isWritable)
            .findFirst()
            .orElseThrow(
                () ->
                    new ControlException(
                        "set WEIR_CONTROL_DIR to a folder that you can write in."));
    Path folder = Files.createTempDirectory(parent, "weir-attach-");
    Request request = new Request(Request.Verb.ATTACH, config.toAbsolutePath().toString());
    try (Letter letter = new Letter(folder, request)) {
      loadAgent(letter.path().toString());
      // Loading returns when the agent has, so the reply is there or never will be.
      Reply reply = letter.awaitReply(Duration.ZERO);
      if (reply == null) {
        throw new ControlException(
            "Weir did not start in JVM "
                + pid
                + ", whose standard error says why. It needs Java 17"
                + " or newer, and this command must run in the same container.");
      }
      return reply;
    } finally {
      Mailboxes.delete(folder);
    }
  }

  private void loadAgent(String argument) {
    try {
      ByteBuddyAgent.attach(OwnJar.file(), Long.toString(pid), argument);
    } catch (IllegalStateException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new ControlException(
          "cannot attach to "
              + pid
              + ": "
              + cause.getMessage()
              + "\nThis command needs a JDK, and a JVM that allows agents to be loaded."
              + " Otherwise restart it with -javaagent.");
    }
  }
}
