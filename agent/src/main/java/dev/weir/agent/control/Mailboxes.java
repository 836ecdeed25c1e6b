package dev.weir.agent.control;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where {@link Mailbox}es lie, and how to find them without touching any process. */
public final class Mailboxes {
  static final String LOCK = "lock";
  private static final String PREFIX = "weir-";

  /** The mailbox of a live JVM of this user. */
  public record Found(long pid, Path folder) {}

  private Mailboxes() {}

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
    Path tmp = Path.of("/tmp");
    Path memory = Path.of("/dev/shm");
    return temporary.equals(tmp) ? List.of(memory, tmp) : List.of(memory, tmp, temporary);
  }

  /**
   * Removes those that dead JVMs have left.
   *
   * @param pid null for every JVM
   */
  public static List<Found> find(@Nullable Long pid) {
    Pattern name =
        Pattern.compile(PREFIX + "(" + (pid == null ? "\\d{1,18}" : pid) + ")-\\p{XDigit}+");
    List<Found> found = new ArrayList<>();
    for (Path parent : parents()) {
      for (Path folder : list(parent)) {
        Matcher match = name.matcher(folder.getFileName().toString());
        if (match.matches() && isLive(folder)) {
          found.add(new Found(Long.parseLong(match.group(1)), folder));
        }
      }
    }
    return found;
  }

  /** Anyone can make a folder of such a name, so another user's is never believed. */
  private static boolean isLive(Path folder) {
    try {
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(currentUser())) {
        return false;
      }
      try (FileChannel file = FileChannel.open(folder.resolve(LOCK))) {
        if (file.tryLock(0, Long.MAX_VALUE, true) == null) {
          return true;
        }
      }
      delete(folder);
      return false;
    } catch (IOException beingMadeOrRemoved) {
      return false;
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
  static Path create(Path parent, long pid, long nonce) throws IOException {
    Path folder = parent.resolve(PREFIX + pid + "-" + Long.toHexString(nonce));
    if (!parent.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // On Windows the temporary folder is the user's own.
      return Files.createDirectory(folder);
    }
    return Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Removes as much as it can. */
  public static void delete(Path folder) {
    list(folder).forEach(file -> file.toFile().delete());
    folder.toFile().delete();
  }

  /** Empty if the folder cannot be read. */
  static List<Path> list(Path folder) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException e) {
      return List.of();
    }
    return entries;
  }
}
