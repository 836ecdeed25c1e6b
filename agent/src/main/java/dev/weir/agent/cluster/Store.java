package dev.weir.agent.cluster;

import static dev.weir.agent.cluster.Redis.text;

import dev.weir.agent.state.ChangeFormat;
import dev.weir.agent.state.SharedTime;
import dev.weir.agent.thread.Interval;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.StreamEntryID;

/**
 * What a cluster keeps in Redis, over one connection. A stream's entry has one field: either {@code
 * WRITER#NUMBER} with a batch of changes, or {@link #REWRITTEN} with the size of the state.
 */
final class Store {
  /** Before any entry's id. */
  static final String START = "0-0";

  /** The most entries that one read takes from a stream. */
  static final int PAGE = 64;

  /** Marks the end of a rewrite. With the size inverted, it marks one that is not complete. */
  static final String REWRITTEN = "rewritten";

  private static final long BUSY_CHECK_MILLIS = 1000;

  /** An idle replica checks its server this seldom, since some services bill each command. */
  private static final long IDLE_CHECK_MILLIS = 8000;

  /** About 15 KB, so that neither Redis nor a reader is held up by one entry. */
  private static final int CHANGES_PER_ENTRY = 256;

  /** How long after a rewrite, or its writer's crash, the next may begin. */
  private static final int TURN_MILLIS = 1000;

  /** The first reading of the time is slowed by class loading. */
  private static final int FIRST_READINGS = 3;

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  record Entry(String id, String field, byte[] value) {
    String writer() {
      return field.split("#", -1)[0];
    }

    /** An entry that its writer has not numbered is ordered by its id. */
    long number() {
      if (field.matches("\\w+#\\d{1,18}")) {
        return Long.parseLong(field.substring(field.indexOf('#') + 1));
      }
      StreamEntryID parts = new StreamEntryID(id);
      return (parts.getTime() << 20) + parts.getSequence();
    }
  }

  /** Changes in their stored form. By its number, readers know a batch that is sent again. */
  @SuppressWarnings("ArrayRecordComponent") // Batches are never compared.
  record Batch(Feed feed, long number, byte[] bytes) {
    static List<Batch> numbered(List<Batch> batches) {
      return batches.stream()
          .map(it -> new Batch(it.feed, ++it.feed.lastNumber, it.bytes))
          .toList();
    }

    static long sizeOf(List<Batch> batches) {
      return batches.stream().mapToLong(batch -> batch.bytes.length).sum();
    }
  }

  final Redis redis;
  final Endpoint endpoint;
  final SharedTime time;
  final String prefix;
  final Room room;
  final Clock clock;
  final Interval checks;

  Store(Redis redis, Endpoint endpoint, Clock clock) {
    this.redis = redis;
    this.endpoint = endpoint;
    this.clock = clock;
    time = new SharedTime(clock);
    prefix = prefixOf(endpoint.name());
    checks = new Interval(BUSY_CHECK_MILLIS, IDLE_CHECK_MILLIS, clock);
    room = new Room(redis, endpoint, clock);
    for (int i = 0; i < FIRST_READINGS; i++) {
      readTime();
    }
  }

  static String prefixOf(String cluster) {
    return "weir:{" + cluster + "}:";
  }

  void readTime() {
    long askedAt = clock.nanos();
    List<?> reply = redis.list(Command.TIME);
    long seconds = Long.parseLong(text(reply.get(0)));
    time.observe(askedAt, seconds * 1_000_000 + Long.parseLong(text(reply.get(1))));
  }

  List<Batch> encode(Feed feed, List<Change> changes) throws IOException {
    List<Batch> batches = new ArrayList<>();
    for (int from = 0; from < changes.size(); from += CHANGES_PER_ENTRY) {
      int to = Math.min(changes.size(), from + CHANGES_PER_ENTRY);
      batches.add(new Batch(feed, 0, ChangeFormat.write(changes.subList(from, to), time)));
    }
    return batches;
  }

  /** False if there is no room for them and for {@code spare} bytes more. */
  boolean append(List<Batch> batches, long spare) {
    if (!room.take(Batch.sizeOf(batches), spare)) {
      return false;
    }
    for (Batch batch : batches) {
      String heading = batch.feed.owner.writer + "#" + batch.number;
      redis.queue(Command.XADD, batch.feed.key, "*", heading, batch.bytes);
    }
    List<Object> ids = redis.awaitRepliesUnlessFull();
    if (ids == null) {
      room.exhaust();
      return false;
    }
    for (int i = 0; i < ids.size(); i++) {
      batches.get(i).feed.lastWritten = text(ids.get(i));
    }
    return true;
  }

  /**
   * Two rewrites at once would do no harm, but one is enough. Whoever has the turn renews it. A
   * full server cannot note whose turn it is, and needs a rewrite most.
   */
  boolean takeTurn(Feed feed, boolean renews) {
    redis.queue(Command.SET, feed.key + ":turn", "", renews ? "XX" : "NX", "PX", TURN_MILLIS);
    List<Object> replies = redis.awaitRepliesUnlessFull();
    return replies == null || replies.get(0) != null;
  }

  /** Drops the entries before the given one, and marks the rewrite. */
  void trim(Feed feed, String firstKept, long size) {
    redis.queue(Command.XADD, feed.key, "MINID", firstKept, "*", REWRITTEN, size);
    if (redis.awaitRepliesUnlessFull() == null) {
      redis.call(Command.XTRIM, feed.key, "MINID", firstKept);
      redis.queue(Command.XADD, feed.key, "*", REWRITTEN, size);
      redis.awaitRepliesUnlessFull();
    }
    feed.noteRewrite(size);
    room.measure();
  }

  /** Without the mark, the {@link OldKeys} are only imported once more. */
  void markImported(Feed feed, String lastEvent) {
    redis.queue(Command.SET, feed.importedKey(), lastEvent);
    redis.awaitRepliesUnlessFull();
  }

  /** The next page of each stream that has entries after the given one, by its key. */
  Map<String, List<Entry>> read(
      List<Feed> feeds, Function<Feed, String> after, int count, long waitMillis) {
    List<Object> words = new ArrayList<>(waitMillis > 0 ? List.of("BLOCK", waitMillis) : List.of());
    words.addAll(List.of("COUNT", count, "STREAMS"));
    feeds.forEach(feed -> words.add(feed.key));
    feeds.forEach(feed -> words.add(after.apply(feed)));
    redis.allowWaiting(waitMillis);
    Map<String, List<Entry>> pages = new HashMap<>();
    for (Object item : redis.list(Command.XREAD, words.toArray())) {
      List<?> stream = (List<?>) item;
      List<?> entries = (List<?>) stream.get(1);
      pages.put(text(stream.get(0)), entries.stream().map(Store::entry).toList());
    }
    return pages;
  }

  private static Entry entry(Object reply) {
    List<?> entry = (List<?>) reply;
    List<?> field = (List<?>) entry.get(1);
    return new Entry(text(entry.get(0)), text(field.get(0)), (byte[]) field.get(1));
  }

  boolean hasLost(Feed feed, String entryId) {
    return !whichLost(List.of(feed), any -> entryId).isEmpty();
  }

  /** The streams from which the given entry is gone. One command asks about all of them. */
  List<Feed> whichLost(List<Feed> feeds, Function<Feed, String> entryId) {
    List<Feed> lost = new ArrayList<>(feeds);
    lost.removeIf(feed -> entryId.apply(feed).equals(START));
    if (!lost.isEmpty()) {
      Map<String, List<Entry>> next = read(lost, entryId.andThen(Store::idBefore), 1, 0);
      lost.removeIf(
          feed ->
              next.containsKey(feed.key)
                  && next.get(feed.key).get(0).id.equals(entryId.apply(feed)));
    }
    return lost;
  }

  private static String idBefore(String id) {
    StreamEntryID parts = new StreamEntryID(id);
    long millis = parts.getTime() - (parts.getSequence() == 0 ? 1 : 0);
    return millis + "-" + Long.toUnsignedString(parts.getSequence() - 1);
  }
}
