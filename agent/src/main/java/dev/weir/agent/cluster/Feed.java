package dev.weir.agent.cluster;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One stream of a limit's changes in Redis, and how far this replica has read it. */
final class Feed {
  /** A stream that has grown by less is not worth rewriting. */
  private static final long LEAST_GROWTH_BYTES = 1 << 20;

  final SharedLimit owner;
  final String key;

  /** The last entry that the limit has been given. */
  volatile String cursor = Store.START;

  /** Whether the last read reached the stream's end. */
  volatile boolean caughtUp;

  /** Whether it is being read from its start again, so that some entries may come twice. */
  boolean rereading;

  /** How far the {@link OldKeys} have been read into the limit, if they have. */
  volatile @Nullable String imported;

  /** The size of the state at its last rewrite, and of all that has been added since. */
  volatile long stateBytes;

  final AtomicLong addedBytes = new AtomicLong();

  Feed(SharedLimit owner, String key) {
    this.owner = owner;
    this.key = key;
  }

  String importedKey() {
    return key + ":imported";
  }

  /** Waiting until it has doubled keeps the cost of rewriting in proportion to the traffic. */
  boolean isOvergrown() {
    return addedBytes.get() > Math.max(LEAST_GROWTH_BYTES, stateBytes);
  }
}
