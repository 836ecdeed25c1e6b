package dev.weir.agent.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.weir.agent.cluster.Outbox.Event;
import dev.weir.agent.cluster.Rewrite.Outcome;
import dev.weir.agent.cluster.Spends.Bucket;
import dev.weir.agent.cluster.Store.Batch;
import dev.weir.agent.thread.Interval;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Empties the outbox into the streams, and rewrites those that are overgrown or incomplete. */
final class Sender implements Link.Job {
  private static final int EVENTS_PER_WRITE = 2048;

  /** Calls add up for this long: a busy key costs 100 events a second, whatever its traffic. */
  private static final long SPEND_MILLIS = 20;

  /** How often it looks for a stream to rewrite, which takes no command. */
  private static final long REWRITE_MILLIS = 250;

  /** The pause between rewrites reaches this when a stream is lost for the fourth time in a row. */
  private static final long SUSPICIOUS_PAUSE_MILLIS = 8000;

  private final Outbox outbox;
  private final SharedSecret secret;
  private final Health health;
  private final Interval spendsDue;
  private final Interval rewritesDue;

  /** The keys whose calls were sent last, and whose totals are to follow. */
  private Set<Bucket> lastSpent = Set.of();

  /** The events whose write has had no reply. They go first on the next connection. */
  private List<Batch> unconfirmed = List.of();

  /** A server that answers but takes no changes must not look connected between its failures. */
  private boolean lastRewriteFailed;

  Sender(Outbox outbox, SharedSecret secret, Clock clock, Health health) {
    this.outbox = outbox;
    this.secret = secret;
    this.health = health;
    spendsDue = new Interval(SPEND_MILLIS, clock);
    rewritesDue = new Interval(REWRITE_MILLIS, clock);
  }

  @Override
  public void join(Store store) {
    secret.agree(store);
    if (store.redis.info().isEmpty()) {
      health.warnOnce("Redis refuses INFO, so Weir cannot keep it below maxmemory. Allow +info.");
    }
    store.room.measure();
    // A new primary may lack the last writes that the old one confirmed.
    for (Feed feed : store.whichLost(store.endpoint.feeds(), each -> each.lastWritten)) {
      feed.owner.unpublished = true;
    }
    sendUnconfirmed(store);
  }

  @Override
  public boolean step(Store store) throws IOException, InterruptedException {
    if (store.checks.tick()) {
      store.readTime();
      secret.agree(store);
    }
    if (rewritesDue.tick()) {
      for (SharedLimit shared : store.endpoint.limits()) {
        rewriteIfDue(store, shared);
      }
    }
    if (outbox.writesLeft.get() <= 0 || isRoomSpokenFor(store)) {
      Thread.sleep(SPEND_MILLIS);
    } else {
      Event first = outbox.events.poll(SPEND_MILLIS);
      Map<Feed, List<Change>> changes = take(first, EVENTS_PER_WRITE, spendsDue.tick());
      outbox.writesLeft.addAndGet(changes.isEmpty() ? 0 : -1);
      send(store, changes);
    }
    return !lastRewriteFailed || store.endpoint.limits().stream().noneMatch(it -> it.unpublished);
  }

  /** Events must not take the room that a rewrite has just made for the state. */
  private static boolean isRoomSpokenFor(Store store) {
    return store.endpoint.limits().stream().anyMatch(shared -> shared.ownFeed().isIncomplete);
  }

  @Override
  public void leave(Store store) throws IOException {
    // One more write carries the last totals. The bound is for a host that goes on adding events.
    for (int i = 0; i <= Outbox.CAPACITY / EVENTS_PER_WRITE; i++) {
      send(store, take(null, EVENTS_PER_WRITE, true));
    }
    for (SharedLimit shared : store.endpoint.limits()) {
      if (shared.unpublished && shared.limit.isOn() && !outbox.open) {
        new Rewrite(this, store, shared.ownFeed()).run();
      }
    }
    store.endpoint.feeds().forEach(feed -> feed.lastWritten = Store.START);
  }

  void flush(Store store) throws IOException {
    send(store, take(null, isRoomSpokenFor(store) ? 0 : EVENTS_PER_WRITE, true));
  }

  Map<Feed, List<Change>> take(@Nullable Event first, int most, boolean withSpends) {
    List<Event> events = new ArrayList<>(first == null ? List.of() : List.of(first));
    events.addAll(outbox.events.drain(most));
    if (withSpends) {
      addSpends(events);
    }
    events.removeIf(event -> event.feed().owner.tombstones.over(event.change()) != null);
    return events.stream().collect(groupingBy(Event::feed, mapping(Event::change, toList())));
  }

  private void send(Store store, Map<Feed, List<Change>> changes) throws IOException {
    List<Batch> batches = new ArrayList<>();
    for (Map.Entry<Feed, List<Change>> ofFeed : changes.entrySet()) {
      batches.addAll(store.encode(ofFeed.getKey(), ofFeed.getValue()));
    }
    unconfirmed = Batch.numbered(batches);
    long events = changes.values().stream().mapToLong(List::size).sum();
    (sendUnconfirmed(store) ? health.sent : health.dropped).add(events);
  }

  /** False if there was no room for them. Any stream may hold what is no longer needed. */
  private boolean sendUnconfirmed(Store store) {
    if (unconfirmed.isEmpty()) {
      return true;
    }
    boolean fits = store.append(unconfirmed, 0);
    unconfirmed = List.of();
    store.checks.shorten();
    if (!fits) {
      health.shortOfRoom();
      store.endpoint.limits().forEach(shared -> shared.unpublished = true);
    }
    return fits;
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

  private void rewriteIfDue(Store store, SharedLimit shared) throws IOException {
    Feed feed = shared.ownFeed();
    boolean isLacking = (shared.unpublished || feed.isIncomplete) && shared.retries.isOver();
    boolean isDue = isLacking || feed.isOvergrown(store.room.left());
    if (!isDue || !feed.caughtUp || outbox.writesLeft.get() <= 0 || !store.takeTurn(feed, false)) {
      return;
    }
    boolean hadVanished = feed.vanished;
    feed.vanished = false;
    shared.unpublished = false;
    lastRewriteFailed = true;
    Outcome outcome = Outcome.NO_ROOM;
    try {
      secret.agree(store);
      outcome = new Rewrite(this, store, feed).run();
      lastRewriteFailed = false;
    } finally {
      if (outcome == Outcome.NO_ROOM) {
        shared.unpublished = true;
      }
    }
    health.rewrote(shared, outcome);
    if (outcome != Outcome.NO_ROOM) {
      outbox.writesLeft.set(0);
    }
    if (outcome != Outcome.WHOLE || hadVanished) {
      shared.retries.pause();
    }
    if (hadVanished && shared.retries.millis() >= SUSPICIOUS_PAUSE_MILLIS) {
      health.shortOfRoom();
    }
  }
}
