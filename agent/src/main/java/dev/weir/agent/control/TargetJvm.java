package dev.weir.agent.control;

import dev.weir.jdk.OsProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A live JVM of this user that runs Weir, and its {@link ControlFolder}. */
public record TargetJvm(long pid, Path folder) {
  /** Far more than a command takes, even in a host that is starting or collecting garbage. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

  /** A JVM opens its folder a moment after Weir has started. */
  private static final long OPENING_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Adds little to the time that a command takes. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /** The JVM with this pid or, without one, the only JVM. */
  public static TargetJvm find(@Nullable Long pid) {
    long start = System.nanoTime();
    do {
      List<TargetJvm> found = ControlFolders.sweep(ControlFolders.parents(), pid);
      if (found.size() == 1) {
        return found.get(0);
      } else if (!found.isEmpty()) {
        List<String> pids =
            found.stream().map(TargetJvm::pid).sorted().map(String::valueOf).toList();
        throw new ControlException(
            "several JVMs run Weir. Name one by its pid: " + String.join(", ", pids) + ".");
      } else if (pid != null) {
        Processes.requireOwn(pid);
      }
      LockSupport.parkNanos(POLL_NANOS);
    } while (System.nanoTime() - start < OPENING_NANOS);
    throw new ControlException(
        (pid == null ? "no JVM of this user runs Weir" : "process " + pid + " does not run Weir")
            + ". Start it with -javaagent, or use the attach command."
            + " If it was given a WEIR_CONTROL_DIR, set the same here.");
  }

  public Reply ask(Request.Verb verb, String subject) {
    long start = System.nanoTime();
    try (RequestFile file = new RequestFile(folder, new Request(verb, subject))) {
      do {
        LockSupport.parkNanos(POLL_NANOS);
        Reply reply = file.reply();
        if (reply != null) {
          return reply;
        }
      } while (System.nanoTime() - start < PATIENCE_NANOS
          && (OsProcess.find(pid) != null || Files.exists(folder)));
    } catch (IOException e) {
      throw new ControlException(
          Files.exists(folder)
              ? "cannot write to JVM " + pid + ": " + e.getMessage()
              : "JVM " + pid + " no longer runs Weir.");
    }
    throw new ControlException(
        "JVM " + pid + " does not answer. Has it ended, or is it suspended?");
  }
}
