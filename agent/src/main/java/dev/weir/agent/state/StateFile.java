package dev.weir.agent.state;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.limit.Change;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The places and credit of some lockouts, on disk. The file is only ever replaced whole, so a crash
 * leaves the last one in place. One that is cut short still gives its first sections.
 *
 * <pre>
 * file:    "weir state 1" secret section... ""
 * section: "limit:scope" length batch checksum
 * </pre>
 *
 * <p>A batch is in {@link ChangeFormat}. Its checksum covers the secret and the name too.
 */
final class StateFile {
  private static final String FORMAT = "weir state 1";

  final Path path;
  final Map<Limit, Tombstones> lockouts;
  private final Limits limits;

  /** The date of the file that this process last read or wrote. */
  @Nullable FileTime known;

  StateFile(Path path, Limits limits, Map<Limit, Tombstones> lockouts) {
    this.path = path;
    this.limits = limits;
    this.lockouts = lockouts;
  }

  /** Takes in a file that another process wrote. A damaged one is then set aside. */
  void readIfNew(SharedTime time) throws IOException {
    FileTime date = Files.exists(path) ? Files.getLastModifiedTime(path) : null;
    if (date == null || date.equals(known)) {
      return;
    }
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      if (!in.readUTF().equals(FORMAT)) {
        throw new StreamCorruptedException();
      }
      long secret = in.readLong();
      for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
        byte[] batch = in.readNBytes(Math.max(0, in.readInt()));
        List<Change> changes = ChangeFormat.read(batch, time);
        if (in.readLong() != checksum(secret, name, batch) || changes == null) {
          throw new StreamCorruptedException();
        }
        known = date;
        limits.adoptSecret(secret);
        restore(name, changes);
      }
    } catch (EOFException | UTFDataFormatException | StreamCorruptedException damaged) {
      Files.move(path, sibling(".damaged"), ATOMIC_MOVE);
      throw new IOException("it is damaged or of a later format, and is now *.damaged", damaged);
    }
  }

  private void restore(String name, List<Change> changes) {
    lockouts.forEach(
        (limit, tombstones) -> {
          if (nameOf(limit).equals(name)) {
            changes.forEach(change -> tombstones.apply(change, limit));
          }
        });
  }

  /** Two processes of one server may run at once, so each first takes in what the other wrote. */
  void write(SharedTime time) throws IOException {
    Files.createDirectories(path.getParent(), permissions("rwx------"));
    FileAttribute<?>[] ownerOnly = permissions("rw-------");
    Path next = sibling(".next");
    try (var lock = FileChannel.open(sibling(".lock"), Set.of(CREATE, WRITE), ownerOnly)) {
      lock.lock();
      readIfNew(time);
      Files.deleteIfExists(next);
      try (var file = FileChannel.open(next, Set.of(CREATE_NEW, WRITE), ownerOnly)) {
        list(new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file))), time);
        file.force(true);
        known = Files.getLastModifiedTime(Files.move(next, path, ATOMIC_MOVE));
      } finally {
        // Half a file must not keep a full disk full.
        Files.deleteIfExists(next);
      }
    }
  }

  private void list(DataOutputStream out, SharedTime time) throws IOException {
    out.writeUTF(FORMAT);
    out.writeLong(limits.secret());
    for (Map.Entry<Limit, Tombstones> lockout : lockouts.entrySet()) {
      Limit limit = lockout.getKey();
      List<Change> part = lockout.getValue().lasting();
      for (int i = 0; part != null; part = limit.stateAsChanges(i++)) {
        List<Change> lasting = part.stream().filter(Change::outlivesRestart).toList();
        if (!lasting.isEmpty()) {
          byte[] batch = ChangeFormat.write(lasting, time);
          out.writeUTF(nameOf(limit));
          out.writeInt(batch.length);
          out.write(batch);
          out.writeLong(checksum(limits.secret(), nameOf(limit), batch));
        }
      }
    }
    out.writeUTF("");
    out.flush();
  }

  private static String nameOf(Limit limit) {
    return limit.name() + ":" + limit.scope();
  }

  private static long checksum(long secret, String name, byte[] batch) {
    CRC32 sum = new CRC32();
    sum.update(batch);
    return sum.getValue() ^ secret ^ name.hashCode();
  }

  private Path sibling(String suffix) {
    return path.resolveSibling(path.getFileName() + suffix);
  }

  /** On Windows, a file in the user's own folder is private already. */
  private FileAttribute<?>[] permissions(String posix) {
    var attribute = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix));
    boolean isPosix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
    return isPosix ? new FileAttribute<?>[] {attribute} : new FileAttribute<?>[0];
  }
}
