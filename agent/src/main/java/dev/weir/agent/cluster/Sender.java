package dev.weir.agent.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.weir.agent.cluster.Outbox.Event;
import dev.weir.agent.cluster.Spends.Bucket;
import dev.weir.agent.state.Interval;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;

/** Empties the outbox into the streams, and rewrites those that are overgrown or incomplete. */
final class Sender implements Link.Job {
  private static final int EVENTS_PER_WRITE = 2048;

  /** Calls add up for this long: a busy key costs 100 events a second, whatever its traffic. */
  private static final long SPEND_MILLIS = 20;

  /** How soon an emptied or silent server is noticed when there is nothing to send. */
  private static final long CHECK_MILLIS = 250;

  private final Outbox outbox;
  private final SharedSecret secret;
  private final Health health;
  private final Interval spendsDue;
  private final Interval checkDue;

  /** The keys whose calls were sent last, and whose totals are to follow. */
  private Set<Bucket> lastSpent = Set.of();

  /** A server that answers but takes no changes must not look connected between its failures. */
  private boolean lastWriteFailed;

  Sender(Outbox outbox, SharedSecret secret, Clock clock, Health health) {
    this.outbox = outbox;
    this.secret = secret;
    this.health = health;
    spendsDue = new Interval(SPEND_MILLIS, clock);
    checkDue = new Interval(CHECK_MILLIS, clock);
  }

  @Override
  public void join(Store store) {
    secret.agree(store);
  }

  @Override
  public boolean step(Store store) throws IOException, InterruptedException {
    if (checkDue.tick()) {
      store.readTime();
      secret.agree(store);
      for (SharedLimit shared : store.endpoint.limits) {
        rewriteIfDue(store, shared);
      }
    }
    if (outbox.writesLeft.get() <= 0) {
      Thread.sleep(SPEND_MILLIS);
    } else {
      Event first = outbox.events.poll(SPEND_MILLIS);
      Map<Feed, List<Change>> changes = take(first, spendsDue.tick());
      outbox.writesLeft.addAndGet(changes.isEmpty() ? 0 : -1);
      send(store, changes);
    }
    return !lastWriteFailed || store.endpoint.limits.stream().noneMatch(each -> each.unpublished);
  }

  @Override
  public void leave(Store store) throws IOException {
    // One more write carries the last totals. The bound is for a host that goes on adding events.
    for (int i = 0; i <= Outbox.CAPACITY / EVENTS_PER_WRITE; i++) {
      send(store, take(null, true));
    }
    for (SharedLimit shared : store.endpoint.limits) {
      if (shared.unpublished && shared.limit.isOn() && !outbox.open) {
        rewrite(store, shared, shared.ownFeed());
      }
    }
  }

  Map<Feed, List<Change>> take(@Nullable Event first, boolean withSpends) {
    List<Event> events = new ArrayList<>(first == null ? List.of() : List.of(first));
    events.addAll(outbox.events.drain(EVENTS_PER_WRITE));
    if (withSpends) {
      addSpends(events);
    }
    events.removeIf(event -> event.feed().owner.tombstones.over(event.change()) != null);
    return events.stream().collect(groupingBy(Event::feed, mapping(Event::change, toList())));
  }

  private void send(Store store, Map<Feed, List<Change>> changes) throws IOException {
    try {
      for (Map.Entry<Feed, List<Change>> ofFeed : changes.entrySet()) {
        store.append(ofFeed.getKey(), ofFeed.getValue());
        health.sent.add(ofFeed.getValue().size());
      }
    } catch (RuntimeException e) {
      // They may have arrived, and would then count twice if they were sent again.
      changes.keySet().forEach(feed -> feed.owner.unpublished = true);
      lastWriteFailed = true;
      throw e;
    }
  }

  /**
   * Calls add up between replicas, and a key's total makes up for any that a reader has missed. A
   * total is read before the calls are taken and sent after them, so none of them counts twice.
   */
  private void addSpends(List<Event> events) {
    List<Event> totals = new ArrayList<>();
    lastSpent.forEach(bucket -> add(totals, bucket, bucket.limit().total(bucket.key())));
    Map<Bucket, Integer> calls = outbox.spends.drain();
    calls.forEach((bucket, n) -> add(events, bucket, bucket.limit().spending(bucket.key(), n)));
    events.addAll(totals);
    lastSpent = calls.keySet();
  }

  private static void add(List<Event> events, Bucket bucket, @Nullable Change change) {
    if (change != null) {
      events.add(new Event(bucket.feed(), change));
    }
  }

  void rewriteIfDue(Store store, SharedLimit shared) throws IOException {
    Feed feed = shared.ownFeed();
    boolean isDue = feed.isOvergrown() || shared.unpublished;
    if (isDue && feed.caughtUp && outbox.writesLeft.get() > 0 && store.takeTurn(feed, false)) {
      shared.unpublished = false;
      try {
        lastWriteFailed = true;
        rewrite(store, shared, feed);
        lastWriteFailed = false;
      } finally {
        if (lastWriteFailed) {
          shared.unpublished = true;
        }
      }
      outbox.writesLeft.set(0);
    }
  }

  /** Appends the limit's whole state, and then drops the entries that it had read before. */
  void rewrite(Store store, SharedLimit shared, Feed feed) throws IOException {
    String read = feed.cursor;
    String readOfTrial = shared.trial.cursor;
    String imported = feed.imported;
    long bytes = 0;
    List<Change> part = shared.tombstones.lasting();
    for (int i = 0; part != null; part = shared.limit.stateAsChanges(i++)) {
      // Fresh events go ahead, and so do the calls that the part's totals include.
      send(store, take(null, true));
      bytes += store.append(feed, part);
      store.takeTurn(feed, true);
    }
    // A limit that a reload has taken out is emptied, so its listing may have been incomplete.
    if (shared.limit.isOn()) {
      store.trim(feed, read, bytes);
      if (feed.equals(shared.enforced) && !readOfTrial.equals(Store.START)) {
        store.trim(shared.trial, readOfTrial, 0);
      }
      if (imported != null) {
        store.redis.call(Command.SET, feed.importedKey(), imported);
      }
    }
  }
}
