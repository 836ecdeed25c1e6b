package dev.weir.agent.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.agent.control.ControlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What can be learnt of a process without sending it anything. */
final class Processes {
  private Processes() {}

  static ProcessHandle requireOwn(long pid) {
    ProcessHandle process =
        ProcessHandle.of(pid)
            .orElseThrow(
                () -> new ControlException("there is no process " + pid + ". List JVMs with jps."));
    Optional<String> user = process.info().user();
    if (!user.equals(ProcessHandle.current().info().user())) {
      throw new ControlException(
          "process "
              + pid
              + " belongs to "
              + user.orElse("another user")
              + ". Run this command as that user.");
    }
    return process;
  }

  /** Attaching begins with a SIGQUIT, which ends most programs that are not a JVM. */
  static void requireJvm(long pid) throws IOException {
    ProcessHandle process = requireOwn(pid);
    Path maps = Path.of("/proc/" + pid + "/maps");
    boolean isJvm =
        Files.exists(maps)
            ? Files.readString(maps, ISO_8859_1).contains("/libjvm.so")
            : process.info().command().orElse("").endsWith("/java");
    if (!isJvm) {
      throw new ControlException("process " + pid + " is not a JVM. List JVMs with jps.");
    }
  }
}
