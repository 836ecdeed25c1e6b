package dev.weir.agent.cluster;

import dev.weir.agent.cluster.Store.Entry;
import dev.weir.agent.state.ChangeFormat;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Follows the streams, and gives the other replicas' changes to the local limits. */
final class Receiver implements Link.Job {
  /** A read waits for half of the pause between checks, and at most this long. */
  private static final long LONGEST_WAIT_MILLIS = 2000;

  /** Enough that the sender does not wait for the receiver unless that is far behind. */
  private static final int WRITES_AHEAD = 64;

  private final Outbox outbox;
  private final Health health;
  private List<Feed> feeds = List.of();
  private boolean caughtUp;

  Receiver(Outbox outbox, Health health) {
    this.outbox = outbox;
    this.health = health;
  }

  @Override
  public void join(Store store) {
    feeds = store.endpoint.feeds();
    caughtUp = false;
    startAgainWhereLost(store);
    store.endpoint.limits().forEach(limit -> new OldKeys(store, limit, health).importIfNew());
  }

  @Override
  public boolean step(Store store) throws InterruptedException {
    if (store.checks.tick()) {
      store.readTime();
      startAgainWhereLost(store);
    }
    long waitMillis = Math.min(store.checks.millis() / 2, LONGEST_WAIT_MILLIS);
    if (feeds.isEmpty()) {
      Thread.sleep(waitMillis);
      return true;
    }
    return readPages(store, caughtUp ? waitMillis : 0);
  }

  /** Tells whether they reached the end of every stream. */
  boolean readPages(Store store, long waitMillis) {
    Map<String, List<Entry>> pages = store.read(feeds, feed -> feed.cursor, Store.PAGE, waitMillis);
    caughtUp = true;
    for (Feed feed : feeds) {
      List<Entry> page = pages.getOrDefault(feed.key, List.of());
      if (!page.isEmpty()) {
        receive(store, feed, page);
        store.checks.shorten();
      }
      feed.caughtUp = page.size() < Store.PAGE;
      caughtUp &= feed.caughtUp;
    }
    if (caughtUp) {
      outbox.writesLeft.set(WRITES_AHEAD);
    }
    return caughtUp;
  }

  /** The server may have lost data, and its new entries may have lower ids than the cursor. */
  private void startAgainWhereLost(Store store) {
    for (Feed feed : store.whichLost(feeds, each -> each.cursor)) {
      // A reader that is behind may only have been overtaken by a rewrite.
      feed.vanished = feed.caughtUp;
      feed.cursor = Store.START;
      feed.caughtUp = false;
      feed.noteRewrite(0);
      feed.owner.unpublished = true;
      caughtUp = false;
    }
  }

  private void receive(Store store, Feed feed, List<Entry> page) {
    SharedLimit shared = feed.owner;
    List<Change> changes = new ArrayList<>();
    for (Entry entry : page) {
      feed.addedBytes.addAndGet(entry.value().length);
      String writer = entry.writer();
      if (writer.equals(Store.REWRITTEN)) {
        feed.noteRewrite(Long.parseLong(Redis.text(entry.value())));
      } else if (!writer.equals(shared.writer) && feed.isNew(writer, entry.number())) {
        List<Change> batch = ChangeFormat.read(entry.value(), store.time);
        if (batch == null) {
          health.malformed();
          feed.keepUnknown(entry.value());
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
      boolean counted = shared.receive(change, feed.equals(shared.trial));
      (counted ? health.applied : health.ignored).increment();
    }
  }
}
