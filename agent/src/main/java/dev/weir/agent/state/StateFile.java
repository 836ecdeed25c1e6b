package dev.weir.agent.state;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UTFDataFormatException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The places and credit of lockouts and the counts of long budgets, on disk. The file is only ever
 * replaced whole, and only by a process that has read all of it. One that is cut short still gives
 * its first sections.
 *
 * <pre>
 * file:    "weir state 1" secret section... ""
 * section: "limit:scope" length batch checksum
 * </pre>
 *
 * <p>A batch is in {@link ChangeFormat}. Its checksum covers the secret and the name too. The first
 * section, which 0.3.0 did not write, is "writer", with one change: its label is the writer's heap
 * in bytes, and its amount the time of the write in milliseconds.
 */
final class StateFile {
  private static final String FORMAT = "weir state 1";
  private static final String WRITER = "writer";

  /** About 60 KB, so that a small heap can read what a large one wrote. */
  private static final int CHANGES_PER_SECTION = 1024;

  /** What is read takes up to two and a half times the file's size, and may have half the heap. */
  private static final int HEAP_PER_BYTE = 5;

  /** A long stop cannot be told from a wrong clock, so it ages places by no more than this. */
  private static final long LONGEST_STOP_MILLIS = TimeUnit.DAYS.toMillis(1);

  /** Time enough for a cluster to have taken a file over. */
  private static final long RECENT_MILLIS = TimeUnit.DAYS.toMillis(30);

  final Map<Limit, Tombstones> kept;

  /** Whether a limit has been given anything from it. */
  boolean wasRestored;

  private final StatePath path;
  private final Limits limits;
  private final Clock clock;
  private final long heapBytes;

  /** The date of the file that this process last read or wrote. */
  private @Nullable FileTime known;

  private boolean isTooLarge;

  StateFile(
      StatePath path, Limits limits, Map<Limit, Tombstones> kept, Clock clock, long heapBytes) {
    this.path = path;
    this.limits = limits;
    this.kept = kept;
    this.clock = clock;
    this.heapBytes = heapBytes;
  }

  /** Takes in a file that another process wrote. A damaged one is then set aside. */
  void readIfNew() throws IOException {
    Path source = source();
    if (!Files.exists(source)) {
      return;
    }
    FileTime date = Files.getLastModifiedTime(source);
    if (!date.equals(known)) {
      try (var in =
          new DataInputStream(new BufferedInputStream(new FileInputStream(source.toFile())))) {
        isTooLarge = !read(in, Files.size(source));
        known = date;
      } catch (EOFException | UTFDataFormatException | StreamCorruptedException damaged) {
        Path aside = Files.move(source, PrivateFiles.sibling(source, ".damaged"), ATOMIC_MOVE);
        throw new IOException("it is damaged or of a later format, and is now " + aside, damaged);
      }
    }
    if (isTooLarge) {
      throw new IOException(
          source + " is too large for this heap, and is left as it is. Raise -Xmx, or delete it");
    }
  }

  /** For a file that no one writes any more, and that must not bring its places back for ever. */
  void readIfRecent() throws IOException {
    if (clock.wallMillis() - source().toFile().lastModified() < RECENT_MILLIS) {
      readIfNew();
    }
  }

  /** The former file stays where it is, since other instances may have shared it. */
  private Path source() {
    Path own = path.resolve(path.name());
    return Files.exists(own) ? own : path.resolve(path.formerName());
  }

  /** False if it is of a larger heap, and does not fit this one. */
  private boolean read(DataInputStream in, long size) throws IOException {
    if (!in.readUTF().equals(FORMAT)) {
      throw new StreamCorruptedException();
    }
    long secret = in.readLong();
    long now = clock.wallMillis();
    SharedTime time = timeAt(now);
    SharedTime ofPlaces = time;
    boolean mustFit = false;
    for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
      if (!mustFit && !name.equals(WRITER) && size > heapBytes / HEAP_PER_BYTE) {
        return false;
      }
      byte[] batch = in.readNBytes(Math.max(0, in.readInt()));
      Limit limit = limitNamed(name);
      List<Change> changes =
          ChangeFormat.read(batch, limit instanceof LockoutLimit ? ofPlaces : time);
      if (in.readLong() != checksum(secret, name, batch) || changes == null) {
        throw new StreamCorruptedException();
      }
      if (name.equals(WRITER) && !changes.isEmpty()) {
        // The collector that is chosen changes the heap's size a little.
        mustFit = changes.get(0).label() <= heapBytes + heapBytes / 8;
        long written = changes.get(0).amount();
        ofPlaces = timeAt(Math.max(written, Math.min(now, written + LONGEST_STOP_MILLIS)));
      } else if (limit != null) {
        limits.adoptSecret(secret);
        wasRestored = true;
        Tombstones tombstones = Objects.requireNonNull(kept.get(limit));
        changes.forEach(change -> tombstones.apply(change, limit));
      }
    }
    return mustFit || !limits.ranShortOfHeap();
  }

  private @Nullable Limit limitNamed(String name) {
    return kept.keySet().stream().filter(any -> nameOf(any).equals(name)).findAny().orElse(null);
  }

  private SharedTime timeAt(long wallMillis) {
    SharedTime time = new SharedTime(clock);
    time.observe(clock.nanos(), TimeUnit.MILLISECONDS.toMicros(wallMillis));
    return time;
  }

  /** Two processes of one server may run at once, so each first takes in what the other wrote. */
  @SuppressWarnings("try") // The lock is only held.
  void write() throws IOException {
    Path own = path.resolve(path.name());
    try (FileChannel lock = PrivateFiles.lock(PrivateFiles.sibling(own, ".lock"))) {
      readIfNew();
      PrivateFiles.replace(own, this::list);
      known = Files.getLastModifiedTime(own);
      isTooLarge = false;
    }
  }

  private void list(DataOutputStream out) throws IOException {
    long now = clock.wallMillis();
    SharedTime time = timeAt(now);
    out.writeUTF(FORMAT);
    out.writeLong(limits.secret());
    long date = Math.max(0, now);
    var writer =
        new Change(Kind.SET, clock.nanos(), Counter.BURST, CallerId.UNKNOWN, heapBytes, date);
    list(out, WRITER, List.of(writer), time);
    for (Map.Entry<Limit, Tombstones> each : kept.entrySet()) {
      Limit limit = each.getKey();
      Predicate<Change> isKept = change -> limit instanceof BudgetLimit || change.outlivesRestart();
      List<Change> part = each.getValue().lasting();
      for (int i = 0; part != null; part = limit.stateAsChanges(i++)) {
        list(out, nameOf(limit), part.stream().filter(isKept).toList(), time);
      }
    }
    out.writeUTF("");
  }

  private void list(DataOutputStream out, String name, List<Change> changes, SharedTime time)
      throws IOException {
    for (int from = 0; from < changes.size(); from += CHANGES_PER_SECTION) {
      int to = Math.min(changes.size(), from + CHANGES_PER_SECTION);
      byte[] batch = ChangeFormat.write(changes.subList(from, to), time);
      out.writeUTF(name);
      out.writeInt(batch.length);
      out.write(batch);
      out.writeLong(checksum(limits.secret(), name, batch));
    }
  }

  private static String nameOf(Limit limit) {
    return limit.name() + ":" + limit.scope();
  }

  private static long checksum(long secret, String name, byte[] batch) {
    CRC32 sum = new CRC32();
    sum.update(batch);
    return sum.getValue() ^ secret ^ name.hashCode();
  }
}
