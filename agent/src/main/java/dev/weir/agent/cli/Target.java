package dev.weir.agent.cli;

import dev.weir.agent.control.ControlException;
import dev.weir.agent.control.Letter;
import dev.weir.agent.control.Mailboxes;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** A JVM that runs Weir. */
record Target(long pid, Path mailbox) {
  static final String PID_HELP = "The JVM's process id. Leave it out if only one runs Weir.";

  /** Far more than a command takes, even in a host that is starting or collecting garbage. */
  private static final int PATIENCE_SECONDS = 15;

  /** A JVM opens its mailbox a moment after Weir has started. */
  private static final int LOOKS = 20;

  private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /**
   * @param pid null for the only one
   */
  static Target find(@Nullable Long pid) {
    List<Mailboxes.Found> found = Mailboxes.find(pid);
    for (int look = 0; found.isEmpty() && look < LOOKS; look++) {
      if (pid != null) {
        Processes.requireOwn(pid);
      }
      LockSupport.parkNanos(LOOK_NANOS);
      found = Mailboxes.find(pid);
    }
    if (found.size() == 1) {
      return new Target(found.get(0).pid(), found.get(0).folder());
    }
    throw new ControlException(found.isEmpty() ? none(pid) : several(found));
  }

  private static String none(@Nullable Long pid) {
    return (pid == null ? "no JVM of this user runs Weir" : "process " + pid + " does not run Weir")
        + ". Start it with -javaagent, or use the attach command."
        + " If it was given a WEIR_CONTROL_DIR, set the same here.";
  }

  private static String several(List<Mailboxes.Found> found) {

    List<String> pids =
        found.stream().map(Mailboxes.Found::pid).sorted().map(String::valueOf).toList();
    return "several JVMs run Weir. Name one by its pid: " + String.join(", ", pids) + ".";
  }

  Reply ask(Request.Verb verb, String subject) {
    try (Letter letter = new Letter(mailbox, new Request(verb, subject))) {
      return replyTo(letter);
    } catch (IOException e) {
      throw new ControlException(
          Files.exists(mailbox)
              ? "cannot write to JVM " + pid + ": " + e.getMessage()
              : "JVM " + pid + " no longer runs Weir.");
    }
  }

  private Reply replyTo(Letter letter) throws IOException {
    Reply reply = null;
    for (int second = 0; reply == null && second < PATIENCE_SECONDS && !hasEnded(); second++) {
      reply = letter.awaitReply(Duration.ofSeconds(1));
    }
    if (reply == null) {
      throw new ControlException(
          "JVM " + pid + " does not answer. Has it ended, or is it suspended?");
    }
    return reply;
  }

  private boolean hasEnded() {
    return ProcessHandle.of(pid).isEmpty() && !Files.exists(mailbox);
  }

  /** Returns the exit code. */
  static int print(Reply reply, CommandSpec command) {
    if (reply.code() == Reply.DONE) {
      command.commandLine().getOut().println(reply.text());
    } else {
      command.commandLine().getErr().println("weir: " + reply.text());
    }
    return reply.code();
  }
}
