package dev.weir.agent.cluster;

import dev.weir.agent.thread.BoundedQueue;
import dev.weir.limit.Change;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Where the host's threads leave changes. It never waits: when it is full it drops them, and their
 * limit's whole state is published later.
 */
final class Outbox {
  /** About 2 MB when full; rides out a second of a heavy flood, or a long and quiet outage. */
  static final int CAPACITY = 16_384;

  /** A change, and the stream that it is for. */
  record Event(Feed feed, Change change) {}

  final BoundedQueue<Event> events = new BoundedQueue<>();
  final Spends spends = new Spends();

  /**
   * How often the sender may write before the receiver must have caught up again. Only what has
   * been read can be trimmed, so writing faster than that would fill Redis.
   */
  final AtomicInteger writesLeft = new AtomicInteger();

  /** False while the config in force shares nothing. */
  volatile boolean open;

  final Health health;

  Outbox(Health health) {
    this.health = health;
  }

  int size() {
    return events.size() + spends.size();
  }
}
