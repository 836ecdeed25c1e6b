package dev.weir.agent.cluster;

import static dev.weir.agent.cluster.Redis.text;

import dev.weir.agent.state.ChangeFormat;
import dev.weir.agent.state.SharedTime;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Protocol.Command;

/**
 * What a cluster keeps in Redis, over one connection. A stream's entry has one field: either a
 * writer's id with a batch of its changes, or {@link #REWRITTEN} with the size of the state.
 */
final class Store {
  /** Before any entry's id. */
  static final String START = "0-0";

  /** The most entries that one read takes from a stream. */
  static final int PAGE = 64;

  /** Marks the end of a rewrite. */
  static final String REWRITTEN = "rewritten";

  /** Well within the connection's timeout, so that a silent server is noticed. */
  static final int WAIT_MILLIS = 500;

  /** About 15 KB, so that neither Redis nor a reader is held up by one entry. */
  private static final int CHANGES_PER_ENTRY = 256;

  /** How long after a rewrite, or its writer's crash, the next may begin. */
  private static final int TURN_MILLIS = 1000;

  /** The first reading of the time is slowed by class loading. */
  private static final int FIRST_READINGS = 3;

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  record Entry(String id, String field, byte[] value) {}

  final Redis redis;
  final Endpoint endpoint;
  final SharedTime time;
  final String prefix;

  final Clock clock;

  Store(Redis redis, Endpoint endpoint, Clock clock) {
    this.redis = redis;
    this.endpoint = endpoint;
    this.clock = clock;
    time = new SharedTime(clock);
    prefix = prefixOf(endpoint.name);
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

  /** Returns the bytes that they take. */
  long append(Feed feed, List<Change> changes) throws IOException {
    long bytes = 0;
    for (int from = 0; from < changes.size(); from += CHANGES_PER_ENTRY) {
      int to = Math.min(changes.size(), from + CHANGES_PER_ENTRY);
      byte[] batch = ChangeFormat.write(changes.subList(from, to), time);
      redis.queue(Command.XADD, feed.key, "*", feed.owner.writer, batch);
      bytes += batch.length;
    }
    redis.awaitReplies();
    return bytes;
  }

  /** Two rewrites at once would do no harm, but one is enough. Whoever has the turn renews it. */
  boolean takeTurn(Feed feed, boolean renews) {
    String condition = renews ? "XX" : "NX";
    return redis.call(Command.SET, feed.key + ":turn", "", condition, "PX", TURN_MILLIS) != null;
  }

  /** Ends a rewrite, and drops the entries before the given one. */
  void trim(Feed feed, String firstKept, long stateBytes) {
    redis.call(Command.XADD, feed.key, "MINID", firstKept, "*", REWRITTEN, stateBytes);
  }

  /** The next page of each stream that has entries after its cursor, by its key. */
  Map<String, List<Entry>> read(List<Feed> feeds, boolean waits) {
    List<Object> words = new ArrayList<>(waits ? List.of("BLOCK", WAIT_MILLIS) : List.of());
    words.addAll(List.of("COUNT", PAGE, "STREAMS"));
    feeds.forEach(feed -> words.add(feed.key));
    feeds.forEach(feed -> words.add(feed.cursor));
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

  /** Whether the last entry that was read is gone from its stream. */
  boolean hasLost(Feed feed, String entryId) {
    return !entryId.equals(START)
        && redis.list(Command.XRANGE, feed.key, entryId, entryId).isEmpty();
  }
}
