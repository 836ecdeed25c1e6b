package dev.weir.agent.state;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files that only their owner can read, and that several processes write. */
final class PrivateFiles {
  interface Content {
    void writeTo(DataOutputStream out) throws IOException;
  }

  private PrivateFiles() {}

  /** Makes the file and its folder if need be, and waits until no other process has it. */
  static FileChannel lock(Path file) throws IOException {
    Files.createDirectories(file.getParent(), permissions(file, "rwx------"));
    var channel =
        FileChannel.open(file, Set.of(CREATE, READ, WRITE), permissions(file, "rw-------"));
    try {
      channel.lock();
      return channel;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /**
   * The number in a file. The first process to ask puts its own there. This runs before the host's
   * main method, so it opens no channel, which would load the JDK's network library too early.
   */
  static long agreeOn(Path file, long own) throws IOException {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(file.getParent(), permissions(file, "rwx------"));
      Path offer = sibling(file, "." + System.nanoTime());
      try (var out = new FileOutputStream(offer.toFile())) {
        if (isPosix(offer)) {
          Files.setPosixFilePermissions(offer, PosixFilePermissions.fromString("rw-------"));
        }
        new DataOutputStream(out).writeLong(own);
        out.getFD().sync();
        Files.createLink(file, offer);
      } catch (FileAlreadyExistsException anotherWasFirst) {
        return agreeOn(file, own);
      } finally {
        Files.deleteIfExists(offer);
      }
    }
    try (var in = new DataInputStream(new FileInputStream(file.toFile()))) {
      return in.readLong();
    }
  }

  /** A crash or a power cut leaves either the old content or all of the new. */
  static void replace(Path file, Content content) throws IOException {
    Path next = sibling(file, ".next");
    Files.deleteIfExists(next);
    try (var channel =
        FileChannel.open(next, Set.of(CREATE_NEW, WRITE), permissions(file, "rw-------"))) {
      var out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
      content.writeTo(out);
      out.flush();
      channel.force(true);
      Files.move(next, file, ATOMIC_MOVE);
    } finally {
      // Half a file must not keep a full disk full.
      Files.deleteIfExists(next);
    }
    // The new name is on the disk only once its folder is. Windows cannot open a folder.
    if (isPosix(file)) {
      try (FileChannel folder = FileChannel.open(file.getParent())) {
        folder.force(true);
      }
    }
  }

  static Path sibling(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  /** On Windows, a file in the user's own folder is private already. */
  private static FileAttribute<?>[] permissions(Path file, String posix) {
    var attribute = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix));
    return isPosix(file) ? new FileAttribute<?>[] {attribute} : new FileAttribute<?>[0];
  }

  private static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
