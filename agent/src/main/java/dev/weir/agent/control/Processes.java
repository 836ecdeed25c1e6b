package dev.weir.agent.control;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.jdk.OsProcess;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** What can be learnt of a process without sending it anything. */
final class Processes {
  /** Heads a mask in hex, whose lowest bit stands for signal 1. */
  private static final String CAUGHT = "SigCgt:";

  private static final int SIGQUIT = 3;

  private Processes() {}

  static OsProcess requireOwn(long pid) {
    OsProcess process = OsProcess.find(pid);
    if (process == null) {
      throw new ControlException("there is no process " + pid + ". List JVMs with jps.");
    }
    if (!process.user().equals(Objects.requireNonNull(OsProcess.find(OsProcess.ownPid())).user())) {
      throw new ControlException(
          "process " + pid + " belongs to " + process.user() + ". Run this command as that user.");
    }
    return process;
  }

  /** Attaching begins with a SIGQUIT, which ends most programs, and a JVM run with -Xrs. */
  static void requireJvm(long pid) throws IOException {
    OsProcess process = requireOwn(pid);
    Path maps = Path.of("/proc/" + pid + "/maps");
    boolean isJvm =
        Files.exists(maps)
            ? Files.readString(maps, ISO_8859_1).contains("/libjvm.so")
            : isJavaLauncher(process.command());
    if (!isJvm) {
      throw new ControlException("process " + pid + " is not a JVM. List JVMs with jps.");
    }
    if (Files.exists(maps) && !listens(pid) && !catchesQuit(pid)) {
      throw new ControlException(
          "JVM "
              + pid
              + " does not handle SIGQUIT, so attaching could end it. If it has only just started, try again. Otherwise restart it with -javaagent.");
    }
  }

  static boolean isJavaLauncher(String command) {
    return command.matches("(?i).*[/\\\\](java|javaw?\\.exe)");
  }

  /** No signal is sent if the socket is there. JDKs differ in which of these they look for. */
  private static boolean listens(long pid) {
    String socket = "/tmp/.java_pid" + pid;
    return Files.exists(Path.of(socket))
        && Files.exists(Path.of("/proc/" + pid + "/root" + socket));
  }

  private static boolean catchesQuit(long pid) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + pid + "/status"), ISO_8859_1)) {
      if (line.startsWith(CAUGHT)) {
        return new BigInteger(line.substring(CAUGHT.length()).strip(), 16).testBit(SIGQUIT - 1);
      }
    }
    return false;
  }
}
