package dev.weir.jdk;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ProcessHandle} tells of a live process, which Java 8 must find elsewhere.
 *
 * @param command empty if it is not known
 * @param startMillis zero if it is not known
 */
public record OsProcess(String user, String command, long startMillis) {
  private static final File OWN_FOLDER = new File("/proc/self");

  public static long ownPid() {
    if (Jdk.VERSION > 8) {
      return ProcessHandle.current().pid();
    }
    try {
      // The bean looks up the machine's name, so it is only for systems without /proc.
      return Long.parseLong(
          OWN_FOLDER.exists()
              ? OWN_FOLDER.getCanonicalFile().getName()
              : ManagementFactory.getRuntimeMXBean().getName().replaceAll("@.*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if there is none. Without /proc, Java 8 sees only this user's JVMs, as jps does. */
  public static @Nullable OsProcess find(long pid) {
    if (Jdk.VERSION > 8) {
      ProcessHandle process = ProcessHandle.of(pid).orElse(null);
      if (process == null) {
        return null;
      }
      ProcessHandle.Info info = process.info();
      long start = info.startInstant().orElse(Instant.EPOCH).toEpochMilli();
      return new OsProcess(info.user().orElse("another user"), info.command().orElse(""), start);
    }
    String user = System.getProperty("user.name");
    if (!OWN_FOLDER.exists()) {
      Path counters = Path.of(System.getProperty("java.io.tmpdir"), "hsperfdata_" + user, "" + pid);
      boolean isLive = pid == ownPid() || Files.exists(counters);
      return isLive ? new OsProcess(user, "/java", 0) : null;
    }
    try {
      return new OsProcess(Files.getOwner(Path.of("/proc/" + pid)).getName(), "", 0);
    } catch (IOException ended) {
      return null;
    }
  }
}
