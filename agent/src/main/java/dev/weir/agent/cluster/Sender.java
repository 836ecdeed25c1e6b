package dev.weir.agent.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Empties the outbox into the store. Whenever the store may lack something (a new connection, an
 * emptied server, a dropped event) it also retells the live waits and recent unlocks. To a server
 * that has lost data it retells the familiar places too.
 */
final class Sender implements Link.Job {
  /** Of the outbox and of the backlog each, so that neither starves the other. */
  private static final int EVENTS_PER_BATCH = 64;

  /** Calls add up for this long: a busy key costs 50 events a second, whatever its traffic. */
  private static final long SPEND_MILLIS = 20;

  /** How soon an emptied or silent server is noticed when there is nothing to send. */
  private static final long CHECK_MILLIS = 500;

  /** Retelling walks every table, so a lasting overflow must not cause it often. */
  private static final long RETELL_MILLIS = 5000;

  private final String replica;
  private final Limits limits;
  private final Outbox outbox;
  private final SharedSecret secret;
  private final Health health;
  private final Interval spendsDue;
  private final Interval checkDue;
  private final Interval retellingDue;

  /** Spends and retold events. It is filled only when empty, or in place of an older retelling. */
  private final Queue<Event> backlog = new ArrayDeque<>();

  /** Kept until the server confirms it, and sent again under the same number if it does not. */
  private final List<Event> batch = new ArrayList<>();

  private final Interval lossDue;
  private boolean hasLostSome;

  /** The scopes whose places are still to be retold, a part at a time so as to spare the heap. */
  private final Queue<LockoutLimit> placesToRetell = new ArrayDeque<>();

  private int nextPart;
  private long batchNumber = 1;

  /** The version of the unlocks whose lockouts have been taken out of the store. */
  private long prunedAt;

  Sender(
      String replica,
      Limits limits,
      Outbox outbox,
      SharedSecret secret,
      Clock clock,
      Health health) {
    this.replica = replica;
    this.limits = limits;
    this.outbox = outbox;
    this.secret = secret;
    this.health = health;
    spendsDue = new Interval(SPEND_MILLIS, clock);
    checkDue = new Interval(CHECK_MILLIS, clock);
    lossDue = new Interval(RETELL_MILLIS, clock);
    retellingDue = new Interval(RETELL_MILLIS, clock);
  }

  @Override
  public void join(Store store) {
    agree(store);
    send(store);
    outbox.takeOverflow();
    retell();
  }

  @Override
  public void step(Store store) throws InterruptedException {
    if (checkDue.tick()) {
      store.readTime();
      if (agree(store) || (backlog.isEmpty() && retellingDue.tick() && outbox.takeOverflow())) {
        retell();
      }
    }
    if (backlog.isEmpty() && spendsDue.tick()) {
      outbox.spends.drainTo(backlog);
    }
    if (backlog.isEmpty()) {
      retellSomePlaces();
    }
    Event first = outbox.changes.poll(backlog.isEmpty() ? SPEND_MILLIS : 0, MILLISECONDS);
    if (first != null) {
      batch.add(first);
    }
    fillBatch();
    send(store);
  }

  @Override
  public void leave(Store store) {
    outbox.spends.drainTo(backlog);
    // Bounded, because after a reload the host goes on adding events.
    for (int i = 0; i < Outbox.CAPACITY / EVENTS_PER_BATCH; i++) {
      fillBatch();
      send(store);
    }
  }

  /** Tells whether the server's data is new to this replica, as it is after any loss. */
  private boolean agree(Store store) {
    boolean isNew = secret.agree(store);
    List<LockoutLimit> lockouts = new ArrayList<>();
    for (Limit limit : limits.all()) {
      if (limit instanceof LockoutLimit lockout) {
        lockouts.add(lockout);
        hasLostSome |= store.mark(lockout);
      }
    }
    if (hasLostSome && lossDue.tick()) {
      secret.announceLoss(store);
      hasLostSome = false;
    }
    if (isNew) {
      placesToRetell.clear();
      placesToRetell.addAll(lockouts);
      nextPart = 0;
    }
    return isNew;
  }

  private void retellSomePlaces() {
    LockoutLimit limit = placesToRetell.peek();
    List<Change> visits = limit == null ? null : limit.stateAsChanges(nextPart++);
    if (limit != null && visits != null) {
      visits.stream()
          .filter(any -> any.kind() == Kind.VISIT)
          .forEach(visit -> backlog.add(Event.of(limit, visit)));
    } else {
      placesToRetell.poll();
      nextPart = 0;
    }
  }

  private void retell() {
    backlog.removeIf(event -> event.kind() != Kind.SPEND && event.kind() != Kind.VISIT);
    backlog.addAll(outbox.retelling(limits));
    prunedAt = 0;
  }

  private void fillBatch() {
    outbox.changes.drainTo(batch, EVENTS_PER_BATCH - batch.size());
    for (int i = 0; i < EVENTS_PER_BATCH && !backlog.isEmpty(); i++) {
      batch.add(backlog.remove());
    }
  }

  private void send(Store store) {
    if (batch.isEmpty()) {
      return;
    }
    batch.removeIf(outbox::isObsolete);
    if (!batch.isEmpty()) {
      pruneIfUnlocking(store);
      store.append(replica, batchNumber, batch, limits.all());
      health.sent.add(batch.size());
      batch.clear();
    }
    // Even if nothing was left of it: an earlier try may have arrived under this number.
    batchNumber++;
  }

  /** One walk serves every known unlock, however many batches it takes to tell them. */
  private void pruneIfUnlocking(Store store) {
    long version = outbox.unlocks.version();
    if (version != prunedAt && batch.stream().anyMatch(Event::isUnlock)) {
      for (Limit limit : limits.all()) {
        if (limit instanceof LockoutLimit) {
          store.removeLocks(limit, outbox.unlocks::undo);
        }
      }
      prunedAt = version;
    }
  }
}
