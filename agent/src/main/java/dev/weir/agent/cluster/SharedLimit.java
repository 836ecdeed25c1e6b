package dev.weir.agent.cluster;

import dev.weir.agent.state.Tombstones;
import dev.weir.agent.thread.Interval;
import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One limit as a member of a cluster: what it publishes, and what it makes of what it receives. */
final class SharedLimit implements Journal {
  private static final long SHORTEST_RETRY_MILLIS = 1000;
  private static final long LONGEST_RETRY_MILLIS = 120_000;

  final Limit limit;
  final Tombstones tombstones = new Tombstones();

  /** Marks its entries, which it must not count again when it reads them. */
  final String writer = Long.toHexString(new SplittableRandom().nextLong());

  final Feed enforced;

  /** Replicas in shadow mode write here, since they must make no other refuse anyone. */
  final Feed trial;

  /** Whether the limit may know something that Redis does not. */
  volatile boolean unpublished;

  /** Keeps it from rewriting in a loop what the server has no room for. */
  final Interval retries;

  /** The mode in which it was shared under the last config; null if it was not. */
  @Nullable Mode sharedMode;

  private final Outbox outbox;

  SharedLimit(Limit limit, String prefix, Outbox outbox, Clock clock) {
    retries = new Interval(SHORTEST_RETRY_MILLIS, LONGEST_RETRY_MILLIS, clock);
    this.limit = limit;
    this.outbox = outbox;
    String name = limit.status().kind() + ":" + limit.name() + ":" + limit.scope();
    enforced = new Feed(this, prefix + name);
    trial = new Feed(this, prefix + "shadow:" + name);
  }

  List<Feed> feeds() {
    return List.of(enforced, trial);
  }

  /** Where it publishes now. */
  Feed ownFeed() {
    return limit.mode() == Mode.SHADOW ? trial : enforced;
  }

  @Override
  public void record(Limit source, Change change) {
    tombstones.note(change);
    if (outbox.open && !outbox.events.offer(new Outbox.Event(ownFeed(), change), Outbox.CAPACITY)) {
      drop();
    }
  }

  @Override
  public void spent(BudgetLimit source, long key, int calls) {
    if (outbox.open && !outbox.spends.add(ownFeed(), key, calls)) {
      drop();
    }
  }

  private void drop() {
    outbox.health.overflowed();
    unpublished = true;
  }

  /** Gives the limit another replica's change, and tells whether it counted. */
  boolean receive(Change change, boolean isTrial) {
    boolean canRefuse = change.kind() != Kind.VISIT && !Tombstones.clears(change);
    return !(isTrial && canRefuse && limit.mode() == Mode.ENFORCE)
        && tombstones.apply(change, limit);
  }
}
