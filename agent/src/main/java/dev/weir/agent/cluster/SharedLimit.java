package dev.weir.agent.cluster;

import dev.weir.agent.state.Tombstones;
import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import java.util.List;
import java.util.SplittableRandom;

/** One limit as a member of a cluster: what it publishes, and what it makes of what it receives. */
final class SharedLimit implements Journal {
  /** What an unlock of everyone is filed under. */
  private static final Object EVERYONE = new Object();

  private record Login(CallerId caller, long account) {}

  final Limit limit;

  /** Marks its entries, which it must not count again when it reads them. */
  final String writer = Long.toHexString(new SplittableRandom().nextLong());

  final Feed enforced;

  /** Replicas in shadow mode write here, since they must make no other refuse anyone. */
  final Feed trial;

  /** Whether the limit may know something that Redis does not. */
  volatile boolean unpublished;

  final Tombstones<Object> unlocks = new Tombstones<>();

  /** Clients cause these, so they are kept apart and cannot displace what an operator did. */
  private final Tombstones<Login> successes = new Tombstones<>();

  private final Outbox outbox;

  SharedLimit(Limit limit, String prefix, Outbox outbox) {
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
    if (isUnlock(change)) {
      noteUnlock(change);
    }
    noteIfSuccess(change);
    outbox.add(ownFeed(), change);
  }

  @Override
  public void spent(BudgetLimit source, long key) {
    outbox.addCall(ownFeed(), key);
  }

  /** Gives the limit another replica's change, and tells whether it counted. */
  boolean receive(Change change, boolean isTrial) {
    // An unlock made here must not slip in between the look at the unlocks and the charge.
    synchronized (unlocks) {
      if (isUnlock(change)) {
        return noteUnlock(change) && limit.apply(change);
      }
      boolean isForeign = isTrial && isCharge(change) && limit.mode() == Mode.ENFORCE;
      return !isForeign && !isUndone(change) && limit.apply(change);
    }
  }

  private boolean noteUnlock(Change unlock) {
    return unlocks.add(unlock.kind() == Kind.CLEAR ? EVERYONE : unlock.caller(), unlock);
  }

  void noteIfSuccess(Change change) {
    if (change.kind() == Kind.RESET) {
      successes.add(new Login(change.caller(), change.label()), change);
    }
  }

  /** Whether an unlock or a success has ended it while it was on its way. */
  boolean isUndone(Change change) {
    if (!isCharge(change)) {
      return false;
    }
    return unlocks.covers(EVERYONE, change)
        || unlocks.covers(change.caller(), change)
        || (change.counter() == Counter.PLACE
            && unlocks.covers(CallerId.account(change.label()), change))
        || (change.kind() == Kind.FAILURE
            && change.counter() == Counter.BURST
            && successes.covers(new Login(change.caller(), change.label()), change));
  }

  private static boolean isUnlock(Change change) {
    return change.kind() == Kind.UNLOCK || change.kind() == Kind.CLEAR;
  }

  /** Whether it can lead to a refusal. */
  private static boolean isCharge(Change change) {
    return !isUnlock(change) && change.kind() != Kind.RESET && change.kind() != Kind.VISIT;
  }
}
