package dev.weir.agent.control;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.bytebuddy.agent.ByteBuddyAgent;

/** Loads the agent into a JVM that is already running. */
public final class Attacher {
  private Attacher() {}

  public static Reply attach(File agentJar, long pid, Path config) {
    Path parent =
        ControlFolders.parents().stream().filter(Files::isWritable).findFirst().orElse(null);
    if (parent == null) {
      throw new ControlException("set WEIR_CONTROL_DIR to a folder that you can write in.");
    }
    Request request = new Request(Request.Verb.ATTACH, config.toAbsolutePath().toString());
    try {
      Processes.requireJvm(pid);
      return load(agentJar, pid, Files.createTempDirectory(parent, "weir-attach-"), request);
    } catch (IOException e) {
      throw new ControlException("cannot attach to " + pid + ": " + e);
    }
  }

  private static Reply load(File agentJar, long pid, Path folder, Request request)
      throws IOException {
    try (RequestFile file = new RequestFile(folder, request)) {
      ByteBuddyAgent.attach(agentJar, Long.toString(pid), file.path().toString());
      // Loading returns when the agent has, so the reply is there or never will be.
      Reply reply = file.reply();
      if (reply == null) {
        throw new ControlException(
            ("Weir did not start in JVM " + pid + ", whose standard error says why.")
                + " It needs Java 8 or newer, and this command must run in the same container.");
      }
      return reply;
    } catch (IllegalStateException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new ControlException(
          ("cannot attach to " + pid + ": " + cause.getMessage())
              + "\nThis command needs a JDK, and a JVM that allows agents to be loaded."
              + " Otherwise restart it with -javaagent.");
    } finally {
      ControlFolders.delete(folder);
    }
  }
}
