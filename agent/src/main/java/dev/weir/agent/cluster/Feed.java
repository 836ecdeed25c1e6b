package dev.weir.agent.cluster;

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

  private volatile long stateBytes;
  private volatile long bytesSinceRewrite;

  Feed(SharedLimit owner, String key) {
    this.owner = owner;
    this.key = key;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the receiver writes it.
  void grewBy(int bytes) {
    bytesSinceRewrite += bytes;
  }

  void wasRewritten(long bytes) {
    stateBytes = bytes;
    bytesSinceRewrite = 0;
  }

  /** Waiting until it has doubled keeps the cost of rewriting in proportion to the traffic. */
  boolean isOvergrown() {
    return bytesSinceRewrite > Math.max(LEAST_GROWTH_BYTES, stateBytes);
  }
}
