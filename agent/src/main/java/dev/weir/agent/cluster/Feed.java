package dev.weir.agent.cluster;

import dev.weir.agent.cluster.Store.Batch;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One stream of a limit's changes in Redis, and how far this replica has read it. */
final class Feed {
  /** A stream that has grown by less is not worth rewriting. */
  private static final long LEAST_GROWTH_BYTES = 1 << 20;

  /** Where room is short, rewriting is worth it sooner. */
  private static final long LEAST_CROWDED_GROWTH_BYTES = 64 << 10;

  /** Bounds on what is remembered of a stream that many processes or later releases write to. */
  private static final int MAX_WRITERS = 4096;

  private static final int MAX_UNKNOWN_BYTES = 4 << 20;

  final SharedLimit owner;
  final String key;

  /** The last entry that the limit has been given. */
  volatile String cursor = Store.START;

  /** Whether the last read reached the stream's end. */
  volatile boolean caughtUp;

  /** The number of this replica's last batch, and the id that the server gave to the last one. */
  long lastNumber;

  String lastWritten = Store.START;

  /** Whether the server has lost the stream since this replica last rewrote it. */
  volatile boolean vanished;

  /** Whether a rewrite has dropped the old entries, and has yet to put the state in their place. */
  volatile boolean isIncomplete;

  /** How far the {@link OldKeys} have been read into the limit, if they have. */
  volatile @Nullable String imported;

  /** The size of the state at its last rewrite, and of all that has been added since. */
  private volatile long stateBytes;

  final AtomicLong addedBytes = new AtomicLong();

  /** The number of each writer's last batch that has been read. */
  private final Map<String, Long> numbers = new HashMap<>();

  /** Batches that this release cannot read. A rewrite keeps them for one that can. */
  private final Map<ByteBuffer, Batch> unknown = new LinkedHashMap<>();

  private long unknownBytes;

  Feed(SharedLimit owner, String key) {
    this.owner = owner;
    this.key = key;
  }

  String importedKey() {
    return key + ":imported";
  }

  /** A batch comes twice if its reply was lost, or if the stream is read from its start again. */
  boolean isNew(String writer, long number) {
    if (numbers.size() > MAX_WRITERS) {
      numbers.clear();
    }
    boolean isNew = number > numbers.getOrDefault(writer, Long.MIN_VALUE);
    numbers.merge(writer, number, Math::max);
    return isNew;
  }

  synchronized void keepUnknown(byte[] batch) {
    unknownBytes +=
        unknown.put(ByteBuffer.wrap(batch), new Batch(this, 0, batch)) == null ? batch.length : 0;
    for (Iterator<ByteBuffer> oldest = unknown.keySet().iterator();
        unknownBytes > MAX_UNKNOWN_BYTES; ) {
      unknownBytes -= oldest.next().capacity();
      oldest.remove();
    }
  }

  synchronized List<Batch> unknownBatches() {
    return List.copyOf(unknown.values());
  }

  /** Takes the value of a {@link Store#REWRITTEN} entry. */
  void noteRewrite(long size) {
    isIncomplete = size < 0;
    stateBytes = size < 0 ? ~size : size;
    addedBytes.set(0);
  }

  /** After a rewrite that found no room, only further growth calls for another. */
  void postponeRewrite() {
    stateBytes = heldBytes();
    addedBytes.set(0);
  }

  long heldBytes() {
    return stateBytes + addedBytes.get();
  }

  /**
   * Waiting until it has doubled keeps the cost of rewriting in proportion to the traffic. It does
   * not wait until the room has run out.
   */
  boolean isOvergrown(long roomLeft) {
    long added = addedBytes.get();
    return added > Math.max(LEAST_GROWTH_BYTES, stateBytes)
        || (added > roomLeft && added > Math.max(LEAST_CROWDED_GROWTH_BYTES, stateBytes / 8));
  }
}
