package dev.weir.agent.state;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch of changes as Redis and the state file hold it, in {@link java.io.DataOutput}'s encoding.
 *
 * <pre>
 * batch:  version change...
 * change: kind counter time high low origin label amount
 * </pre>
 *
 * <p>The kind and the counter are stored by name, so those names must not change. A change of the
 * watchlist has its text in place of the origin.
 */
public final class ChangeFormat {
  /** Versions 1 and 2 were lines of text in Redis. */
  private static final int VERSION = 3;

  /** Above any length or count that a config allows, and far from overflowing. */
  private static final long MAX_AMOUNT = Duration.ofDays(366).toNanos();

  private ChangeFormat() {}

  public static byte[] write(List<Change> changes, SharedTime time) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeByte(VERSION);
    for (Change change : changes) {
      out.writeUTF(change.kind().name());
      out.writeUTF(change.counter().name());
      out.writeLong(time.toShared(change.at()));
      out.writeLong(change.caller().high());
      out.writeLong(change.caller().low());
      out.writeUTF(Objects.requireNonNullElse(change.caller().origin(), change.text()));
      out.writeLong(change.label());
      out.writeLong(change.amount());
    }
    return bytes.toByteArray();
  }

  /** Null if the batch is malformed or of another version. */
  public static @Nullable List<Change> read(byte[] batch, SharedTime time) {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(batch));
    List<Change> changes = new ArrayList<>();
    try {
      if (in.readByte() != VERSION) {
        return null;
      }
      while (in.available() > 0) {
        Kind kind = Kind.valueOf(in.readUTF());
        Counter counter = Counter.valueOf(in.readUTF());
        long at = time.toLocal(in.readLong());
        long high = in.readLong();
        long low = in.readLong();
        String stored = in.readUTF();
        CallerId caller = caller(high, low, kind.isOfWatchlist() ? "" : stored);
        String text = kind.isOfWatchlist() ? stored : "";
        long label = in.readLong();
        changes.add(new Change(kind, at, counter, caller, label, amount(in.readLong()), text));
      }
      return changes;
    } catch (IOException | IllegalArgumentException malformed) {
      return null;
    }
  }

  public static CallerId caller(long high, long low, String origin) {
    return new CallerId(high, low, origin.isEmpty() ? null : origin);
  }

  public static long amount(long stored) {
    if (stored < 0 || stored > MAX_AMOUNT) {
      throw new IllegalArgumentException("out of range");
    }
    return stored;
  }
}
