package dev.weir.agent.cluster;

import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Where the host's threads leave events. When it is full it drops them, and never waits. */
final class Outbox implements Journal {
  /** About 2 MB when full; rides out a second of a heavy flood, or a long and quiet outage. */
  static final int CAPACITY = 16_384;

  final BlockingQueue<Event> changes = new ArrayBlockingQueue<>(CAPACITY);
  final Spends spends = new Spends();
  final Resets resets = new Resets();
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
    resets.note(event);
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

  /** While nothing is shared, unlocks must still be noted: the store keeps what they have ended. */
  Journal unlocksOnly() {
    return new Journal() {
      @Override
      public void record(Limit limit, Change change) {
        Event event = Event.of(limit, change);
        if (event.isUnlock()) {
          unlocks.add(event);
        }
      }

      @Override
      public void spent(BudgetLimit limit, long key) {}
    };
  }

  /** Whether an event was undone as it waited, or is an unlock of a cluster that has been left. */
  boolean isObsolete(Event event) {
    if (event.isUnlock()) {
      return !unlocks.undo(event);
    }
    return event.isCharge() && (unlocks.undo(event) || resets.undo(event));
  }

  /** The recent unlocks and the live lockouts. One from shadow mode stays a trial. */
  List<Event> retelling(Limits limits) {
    List<Event> events = new ArrayList<>(unlocks.all());
    for (Limit limit : limits.all()) {
      if (limit instanceof LockoutLimit lockout && limit.isOn()) {
        for (Change lock : countsOf(lockout)) {
          boolean trial = limit.mode() != Mode.ENFORCE || limits.wasShadowedSince(limit, lock.at());
          events.add(new Event(limit.name(), limit.scope(), trial, lock));
        }
      }
    }
    return events;
  }

  private static List<Change> countsOf(LockoutLimit lockout) {
    return Stream.iterate(0, part -> part + 1)
        .map(lockout::stateAsChanges)
        .takeWhile(Objects::nonNull)
        .flatMap(List::stream)
        .filter(change -> change.kind() != Change.Kind.VISIT)
        .toList();
  }

  /** Whether an event was dropped since this was last asked. */
  boolean takeOverflow() {
    return overflowed.getAndSet(false);
  }

  int size() {
    return changes.size() + spends.size();
  }
}
