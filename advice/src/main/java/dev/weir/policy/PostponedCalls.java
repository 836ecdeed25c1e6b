package dev.weir.policy;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Bounds a scope's postponed calls. A blocked call is bounded by the host's threads, but a
 * postponed one costs a client nothing, and keeps its arguments alive.
 */
final class PostponedCalls {
  /** Eight callers can have full lines at once. */
  private static final int CAPACITY = 4096;

  /** A line may take an eighth of the free room, so that a few callers cannot take it all. */
  private static final int SHARE = 8;

  private final AtomicInteger count = new AtomicInteger();

  int longestLine() {
    return (CAPACITY - count.get()) / SHARE;
  }

  void add() {
    count.incrementAndGet();
  }

  void remove() {
    count.decrementAndGet();
  }
}
