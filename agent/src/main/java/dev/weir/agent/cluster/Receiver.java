package dev.weir.agent.cluster;

import dev.weir.agent.cluster.Store.Entry;
import dev.weir.agent.state.ChangeFormat;
import dev.weir.agent.state.Interval;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Follows the streams, and gives the other replicas' changes to the local limits. */
final class Receiver implements Link.Job {
  /** How soon lost data is noticed. Clocks drift apart by far less than a millisecond meanwhile. */
  private static final long CHECK_MILLIS = 1000;

  /** Enough that the sender does not wait for the receiver unless that is far behind. */
  private static final int WRITES_AHEAD = 64;

  private final Outbox outbox;
  private final Health health;
  private final Interval checkDue;
  private List<Feed> feeds = List.of();
  private boolean caughtUp;

  Receiver(Outbox outbox, Clock clock, Health health) {
    this.outbox = outbox;
    this.health = health;
    checkDue = new Interval(CHECK_MILLIS, clock);
  }

  @Override
  public void join(Store store) {
    feeds = store.endpoint.limits.stream().flatMap(limit -> limit.feeds().stream()).toList();
    caughtUp = false;
    startAgainWhereLost(store);
    store.endpoint.limits.forEach(limit -> new OldKeys(store, limit, health).importIfNew());
  }

  @Override
  public boolean step(Store store) throws InterruptedException {
    if (checkDue.tick()) {
      store.readTime();
      startAgainWhereLost(store);
    }
    if (feeds.isEmpty()) {
      Thread.sleep(Store.WAIT_MILLIS);
      return true;
    }
    return readPages(store, caughtUp);
  }

  /** Tells whether they reached the end of every stream. */
  boolean readPages(Store store, boolean waits) {
    Map<String, List<Entry>> pages = store.read(feeds, waits);
    caughtUp = true;
    for (Feed feed : feeds) {
      List<Entry> page = pages.getOrDefault(feed.key, List.of());
      if (!page.isEmpty()) {
        receive(store, feed, page);
      }
      feed.caughtUp = page.size() < Store.PAGE;
      feed.rereading &= !feed.caughtUp;
      caughtUp &= feed.caughtUp;
    }
    if (caughtUp) {
      outbox.writesLeft.set(WRITES_AHEAD);
    }
    return caughtUp;
  }

  /** The server may have lost data, and its new entries may have lower ids than the cursor. */
  private void startAgainWhereLost(Store store) {
    for (Feed feed : feeds) {
      if (store.hasLost(feed, feed.cursor)) {
        feed.cursor = Store.START;
        feed.caughtUp = false;
        feed.rereading = true;
        feed.owner.unpublished = true;
      }
    }
  }

  private void receive(Store store, Feed feed, List<Entry> page) {
    SharedLimit shared = feed.owner;
    List<Change> changes = new ArrayList<>();
    for (Entry entry : page) {
      feed.addedBytes.addAndGet(entry.value().length);
      if (entry.field().equals(Store.REWRITTEN)) {
        feed.stateBytes = Long.parseLong(Redis.text(entry.value()));
        feed.addedBytes.set(0);
      } else if (!entry.field().equals(shared.writer)) {
        List<Change> batch = ChangeFormat.read(entry.value(), store.time);
        if (batch == null) {
          health.malformed();
        } else {
          changes.addAll(batch);
        }
      }
    }
    apply(feed, changes);
    // A busy stream that the server has lost starts again before the next check can notice.
    if (store.hasLost(feed, feed.cursor)) {
      shared.unpublished = true;
    }
    feed.cursor = page.get(page.size() - 1).id();
  }

  void apply(Feed feed, List<Change> changes) {
    SharedLimit shared = feed.owner;
    // Failures that a later success has cleared must not complete a lockout in the meantime.
    changes.stream().filter(any -> any.kind() == Kind.RESET).forEach(shared.tombstones::note);
    for (Change change : changes) {
      boolean addsUp = change.kind() == Kind.FAILURE || change.kind() == Kind.SPEND;
      boolean counted =
          !(addsUp && feed.rereading) && shared.receive(change, feed.equals(shared.trial));
      (counted ? health.applied : health.ignored).increment();
    }
  }
}
