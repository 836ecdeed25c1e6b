package dev.weir.agent.control;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.jdk.OsProcess;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where {@link ControlFolder}s lie, and how to find them without touching any process.
 *
 * <p>A name is {@code weir-PID-START-NONCE}. The start tells a JVM from a later process with its
 * pid. Another container's folder on a shared volume looks dead and is removed; its JVM makes a new
 * one.
 */
public final class ControlFolders {

  private static final String PREFIX = "weir-";

  /** The place of {@code starttime} in {@code /proc/PID/stat}, counted from the state. */
  private static final int START_FIELD = 19;

  private ControlFolders() {}

  /**
   * In order of preference. {@code /dev/shm} stays writable in a container with a read-only root
   * and when the disk is full, and is not hidden by systemd's {@code PrivateTmp}.
   */
  public static List<Path> parents() {
    String chosen = System.getenv("WEIR_CONTROL_DIR");
    if (chosen != null && !chosen.isBlank()) {
      return List.of(Path.of(chosen).toAbsolutePath());
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    if (!isPosix(temporary)) {
      // On Windows it is the user's own, and a folder named \tmp would be everyone's.
      return List.of(temporary);
    }
    Path tmp = Path.of("/tmp");
    Path memory = Path.of("/dev/shm");
    return temporary.equals(tmp) ? List.of(memory, tmp) : List.of(memory, tmp, temporary);
  }

  /**
   * Removes the folders that this user's dead JVMs have left, and returns the live JVMs.
   *
   * @param pid null for every JVM
   */
  static List<TargetJvm> sweep(List<Path> parents, @Nullable Long pid) {
    Pattern name =
        Pattern.compile(PREFIX + "(" + (pid == null ? "\\d{1,18}" : pid) + ")-(\\d+)-\\p{XDigit}+");
    List<TargetJvm> found = new ArrayList<>();
    for (Path parent : parents) {
      for (Path folder : list(parent)) {
        Matcher match = name.matcher(folder.getFileName().toString());
        if (match.matches() && isOfThisUser(folder)) {
          long owner = Long.parseLong(match.group(1));
          if (isSameStart(match.group(2), startOf(owner))) {
            found.add(new TargetJvm(owner, folder));
          } else {
            delete(folder);
          }
        }
      }
    }
    return found;
  }

  /** Java 8 knows a start only on Linux, and elsewhere gives zero. */
  private static boolean isSameStart(String named, String actual) {
    return named.equals(actual) || (!actual.isEmpty() && (named.equals("0") || actual.equals("0")));
  }

  /** Anyone can make a folder of such a name, so another user's is never believed. */
  private static boolean isOfThisUser(Path folder) {
    try {
      return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(currentUser());
    } catch (IOException beingRemoved) {
      return false;
    }
  }

  /**
   * Empty if the process has ended. On Linux the JDK's own answer moves with the wall clock, so two
   * JVMs may not agree on it.
   */
  private static String startOf(long pid) {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/stat")) {
      String stat = new String(in.readAllBytes(), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[0].equals("Z") ? "" : fields[START_FIELD];
    } catch (IOException endedOrNotLinux) {
      OsProcess process = OsProcess.find(pid);
      return process == null ? "" : "" + process.startMillis();
    }
  }

  /** A container's user often has no name to look up. */
  private static UserPrincipal currentUser() throws IOException {
    Path self = Path.of("/proc/self");
    return Files.exists(self)
        ? Files.getOwner(self)
        : self.getFileSystem()
            .getUserPrincipalLookupService()
            .lookupPrincipalByName(System.getProperty("user.name"));
  }

  /** Fails if the name is taken. */
  static Path create(Path parent, long nonce) throws IOException {
    long pid = OsProcess.ownPid();
    Path folder = parent.resolve(PREFIX + pid + "-" + startOf(pid) + "-" + Long.toHexString(nonce));
    if (!isPosix(parent)) {
      return Files.createDirectory(folder);
    }
    return Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Removes as much as it can. */
  public static void delete(Path folder) {
    list(folder).forEach(file -> file.toFile().delete());
    folder.toFile().delete();
  }

  /** Empty if the folder cannot be read. */
  static List<Path> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).map(folder::resolve).toList();
  }
}
