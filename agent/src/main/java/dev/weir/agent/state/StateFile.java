package dev.weir.agent.state;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UTFDataFormatException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The state file's bytes. It is only ever replaced whole, so a crash leaves the last one in place.
 *
 * <pre>
 * file:    "weir state 1" secret section... ""
 * section: name length batch checksum
 * </pre>
 *
 * <p>Each checksum covers the secret too. A file that is cut short still gives its first sections.
 */
final class StateFile {
  private static final String FORMAT = "weir state 1";

  /** Takes one {@link ChangeFormat} batch of the limit that has this name. */
  interface Sections {
    void add(String name, byte[] batch) throws IOException;
  }

  /** Gives a new file its sections. */
  interface Content {
    void writeTo(Sections sections) throws IOException;
  }

  final Path path;

  /** The date of the file that this process last read or wrote. */
  private @Nullable FileTime known;

  StateFile(Path path) {
    this.path = path;
  }

  /** Whether there is a file that another process wrote, and that has not been read. */
  boolean isNew() throws IOException {
    return Files.exists(path) && !Files.getLastModifiedTime(path).equals(known);
  }

  /** Gives the secret before each section that is whole. A damaged file is then set aside. */
  void read(LongConsumer secrets, Sections sections) throws IOException {
    FileTime date = Files.getLastModifiedTime(path);
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      require(in.readUTF().equals(FORMAT));
      long secret = in.readLong();
      for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
        byte[] batch = in.readNBytes(Math.max(0, in.readInt()));
        require(in.readLong() == checksum(secret, name, batch));
        secrets.accept(secret);
        sections.add(name, batch);
      }
      known = date;
    } catch (EOFException | UTFDataFormatException | StreamCorruptedException damaged) {
      Files.move(path, sibling(".damaged"), ATOMIC_MOVE);
      throw new IOException("it is damaged or of a later format, and is now *.damaged", damaged);
    }
  }

  private static void require(boolean isSound) throws StreamCorruptedException {
    if (!isSound) {
      throw new StreamCorruptedException();
    }
  }

  /** Keeps the server's other processes from writing, until the channel is closed. */
  FileChannel lock() throws IOException {
    Files.createDirectories(path.getParent(), permissions("rwx------"));
    FileChannel channel =
        FileChannel.open(sibling(".lock"), Set.of(CREATE, WRITE), permissions("rw-------"));
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** The caller holds the {@link #lock}. */
  void write(long secret, Content content) throws IOException {
    Path next = sibling(".next");
    Files.deleteIfExists(next);
    try (var file = FileChannel.open(next, Set.of(CREATE_NEW, WRITE), permissions("rw-------"))) {
      var out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
      out.writeUTF(FORMAT);
      out.writeLong(secret);
      content.writeTo(
          (name, batch) -> {
            out.writeUTF(name);
            out.writeInt(batch.length);
            out.write(batch);
            out.writeLong(checksum(secret, name, batch));
          });
      out.writeUTF("");
      out.flush();
      file.force(true);
      known = Files.getLastModifiedTime(Files.move(next, path, ATOMIC_MOVE));
    } finally {
      // Half a file must not keep a full disk full.
      Files.deleteIfExists(next);
    }
  }

  private static long checksum(long secret, String name, byte[] batch) {
    CRC32 sum = new CRC32();
    sum.update(name.getBytes(StandardCharsets.UTF_8));
    sum.update(batch);
    return sum.getValue() ^ secret;
  }

  private Path sibling(String suffix) {
    return path.resolveSibling(path.getFileName() + suffix);
  }

  /** On Windows, a file in the user's own folder is private already. */
  private FileAttribute<?>[] permissions(String posix) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }
}
