package dev.weir.agent;

import dev.weir.agent.control.Reply;
import dev.weir.agent.control.RequestFile;
import dev.weir.agent.log.QueuedLog;
import dev.weir.agent.reload.ModeOverride;
import dev.weir.agent.thread.Daemons;
import dev.weir.agent.weave.FailedStart;
import dev.weir.agent.weave.Weaver;
import dev.weir.config.ConfigException;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the launcher hands over. It keeps what a JVM has only one of, from attach to attach. */
public final class Agent {
  /** The JVM calls static methods, and calls them again for every agent option and attach. */
  private static final Agent OF_THIS_JVM = new Agent();

  private final QueuedLog log = new QueuedLog();
  private @Nullable Weaver weaver;
  private @Nullable Weir weir;

  private Agent() {}

  /** A host that was meant to be protected must not start without it. */
  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    String name = configName(argument);
    if (isJdkTool() && (name == null || new File(name).exists())) {
      return;
    }
    Reply outcome = OF_THIS_JVM.start(argument, /* isAttach= */ false, instrumentation);
    if (outcome.code() == Reply.DONE) {
      return;
    }
    if (ModeOverride.isOff()) {
      // It is the operator's way out, so nothing may stand in it.
      String reason = ModeOverride.source() + "=off, so the host starts without Weir despite this";
      System.err.println("weir: " + reason + ": " + outcome.text());
      return;
    }
    System.err.println("weir: " + outcome.text());
    FailedStart.endJvm(instrumentation);
  }

  /** Such as keytool or jcmd, which serve no one, and only inherit {@code JAVA_TOOL_OPTIONS}. */
  private static boolean isJdkTool() {
    String command = System.getProperty("sun.java.command", "");
    return List.of("java.base", "jdk.jcmd").contains(System.getProperty("jdk.module.main", ""))
        || command.startsWith("sun.tools.")
        || command.startsWith("sun.security.tools.");
  }

  /**
   * A host that is running goes on, whatever happens here.
   *
   * @param argument a request file from the attach command, or a config file from any other tool
   */
  public static void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    try {
      if (argument != null && argument.endsWith(RequestFile.SUFFIX)) {
        RequestFile.answer(
            Path.of(argument),
            request -> OF_THIS_JVM.start(request.subject(), /* isAttach= */ true, instrumentation));
        return;
      }
      Reply outcome = OF_THIS_JVM.start(argument, /* isAttach= */ true, instrumentation);
      if (outcome.code() != Reply.DONE) {
        System.err.println("weir: " + outcome.text());
      }
    } catch (IOException | RuntimeException e) {
      System.err.println("weir: cannot answer the attach command: " + e);
    }
  }

  private synchronized Reply start(
      @Nullable String argument, boolean isAttach, Instrumentation instrumentation) {
    try {
      String name = configName(argument);
      Path file = name == null ? null : Path.of(name);
      if (weir != null && weir.isRunning()) {
        return startAgain(weir.file, file);
      }
      if (weaver == null) {
        weaver = new Weaver(instrumentation, new Daemons(log).named("weave"), log);
      }
      weir = new Weir(file, isAttach, weaver, log);
      weir.start();
      return Reply.done("");
    } catch (ConfigException e) {
      return new Reply(Reply.FAILED, String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException | Error e) {
      // Out of premain, it would make the JVM abort with a native stack trace.
      return new Reply(Reply.FAILED, "cannot start: " + Daemons.describe(e));
    }
  }

  /** An option in both {@code JAVA_TOOL_OPTIONS} and the command line must not charge twice. */
  private Reply startAgain(@Nullable Path inForce, @Nullable Path wanted) throws IOException {
    if (!isSame(inForce, wanted)) {
      throw new ConfigException(
          "Weir already runs in this JVM with "
              + Weir.describe(inForce)
              + ", so it cannot also run with "
              + Weir.describe(wanted)
              + ". Merge the two files and load the agent once or, to attach the other, detach first.");
    }
    log.warn(
        "the agent was loaded twice, and runs once. Look for -javaagent on the command line and in"
            + " JAVA_TOOL_OPTIONS.");
    return Reply.done("");
  }

  private static boolean isSame(@Nullable Path one, @Nullable Path other) throws IOException {
    if (one == null || other == null) {
      return one == null && other == null;
    }
    return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
  }

  private static @Nullable String configName(@Nullable String argument) {
    String name = argument == null || argument.isBlank() ? System.getenv("WEIR_CONFIG") : argument;
    return name == null || name.isBlank() ? null : name;
  }
}
