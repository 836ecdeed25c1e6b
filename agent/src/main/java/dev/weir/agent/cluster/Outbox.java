package dev.weir.agent.cluster;

import dev.weir.limit.Change;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** Where the host's threads leave events. When it is full it drops them, and never waits. */
final class Outbox implements Journal {
  /** About 2 MB when full; rides out a second of a heavy flood, or a long and quiet outage. */
  static final int CAPACITY = 16_384;

  final BlockingQueue<Event> changes = new ArrayBlockingQueue<>(CAPACITY);
  final Spends spends = new Spends();
  final Unlocks unlocks;

  private final Health health;
  private final AtomicBoolean overflowed = new AtomicBoolean();

  Outbox(Unlocks unlocks, Health health) {
    this.unlocks = unlocks;
    this.health = health;
  }

  @Override
  public void record(Limit limit, Change change) {
    Event event = Event.of(limit, change);
    if (event.isUnlock()) {
      unlocks.add(event);
    }
    if (!changes.offer(event)) {
      drop();
    }
  }

  @Override
  public void spent(BudgetLimit limit, long key) {
    if (!spends.add(limit, key)) {
      drop();
    }
  }

  private void drop() {
    health.dropped.increment();
    if (!overflowed.get() && overflowed.compareAndSet(false, true)) {
      health.overflowed();
    }
  }

  /** Whether an event was dropped since this was last asked. */
  boolean takeOverflow() {
    return overflowed.getAndSet(false);
  }

  int size() {
    return changes.size() + spends.size();
  }
}
