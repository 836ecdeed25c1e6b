package dev.weir.agent.cluster;

import static java.util.stream.Collectors.joining;

import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.policy.Limit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;

/**
 * What a cluster keeps in Redis. The stream carries every event, and is trimmed. Sorted sets hold
 * what must outlast the trim: live lockouts, unlocks, and the guard's levels and places. Events
 * carry their time, so the sets can be applied in any order and any number of times, and the server
 * has no conflict to resolve.
 */
final class Store {
  /** Batches, so at most some 25 MB of usual events. */
  static final int STREAM_LENGTH = 2048;

  /** Before any entry's id. */
  static final String START = "0-0";

  /** Far below {@link #STREAM_LENGTH}: whoever is behind the trim is handed a full page. */
  static final int PAGE = 32;

  private static final int SCAN_COUNT = 1000;

  /** The first reading of the time is slowed by class loading. */
  private static final int FIRST_READINGS = 3;

  /** A replica's id is 64 bits in hex. */
  private static final int MAX_REPLICA_LENGTH = 16;

  /** What a replica's tables hold, for each of its {@code maxEntries}. */
  private static final long LEVELS_PER_ENTRY = 8;

  private static final long PLACES_PER_ENTRY = 16;

  /** A member that each set of a lockout has, so that it shows when the server has dropped one. */
  private static final String MARKER = "1 LOCK - - trial caller 0 0  0 0 ";

  /** Later than any event. */
  private static final long MARKER_SCORE = 1L << 53;

  final String cluster;

  private final Redis redis;
  private final Clock clock;
  private final ServerTime time;
  private final EventFormat format;
  private final StoredCounts counts;
  private final String prefix;
  private final String stream;
  private final String unlocks;

  Store(Redis redis, String cluster, Clock clock) {
    this.redis = redis;
    this.cluster = cluster;
    this.clock = clock;
    time = new ServerTime(clock);
    format = new EventFormat(time);
    counts = new StoredCounts(time);
    prefix = "weir:{" + cluster + "}:";
    stream = prefix + "events";
    unlocks = prefix + "unlocks";
    for (int i = 0; i < FIRST_READINGS; i++) {
      readTime();
    }
  }

  void readTime() {
    long askedAt = clock.nanos();
    List<?> reply = redis.list(Command.TIME);
    long seconds = Long.parseLong((String) reply.get(0));
    time.observe(askedAt, seconds * 1_000_000 + Long.parseLong((String) reply.get(1)));
  }

  /** By the server's clock. */
  long seconds() {
    return time.toServer(clock.nanos()) / 1_000_000;
  }

  /** Stores the offer unless there is a secret already, and returns the one that stands. */
  String agreeOnSecret(String offer) {
    redis.queue(Command.SET, prefix + "secret", offer, "NX");
    Object agreed = redis.call(Command.GET, prefix + "secret");
    return agreed == null ? offer : (String) agreed;
  }

  /** Tells every replica that the server has lost something. */
  void replaceSecret(String value) {
    redis.call(Command.SET, prefix + "secret", value);
  }

  /** Puts the limit's markers in place, and tells whether one was missing. */
  boolean mark(Limit limit) {
    boolean missing = false;
    for (String key : List.of(locksOf(limit), keyOf("counts", limit), keyOf("places", limit))) {
      missing |= Long.valueOf(1).equals(redis.call(Command.ZADD, key, "NX", MARKER_SCORE, MARKER));
    }
    return missing;
  }

  /** The sets are written first: whoever misses the stream's entry finds them complete. */
  void append(String replica, long number, List<Event> events, List<Limit> limits) {
    if (keep(unlocks, events.stream().filter(Event::isUnlock).toList())) {
      redis.queue(Command.ZREMRANGEBYRANK, unlocks, 0, -Unlocks.CAPACITY - 1);
    }
    for (Limit limit : limits) {
      String key = locksOf(limit);
      if (keep(
          key, events.stream().filter(e -> e.kind() == Kind.LOCK && e.concerns(limit)).toList())) {
        dropEnded(key);
        // As many as a replica holds, callers and families. A flood displaces only its own tail.
        redis.queue(Command.ZREMRANGEBYRANK, key, 2L * limit.status().maxEntries(), -2);
      }
      List<Event> own = events.stream().filter(e -> e.concerns(limit)).toList();
      keepCounts(limit, "counts", LEVELS_PER_ENTRY, own, e -> e.change().isLevel());
      keepCounts(limit, "places", PLACES_PER_ENTRY, own, e -> e.kind() == Kind.VISIT);
    }
    String lines = events.stream().map(format::line).collect(joining("\n"));
    redis.call(
        Command.XADD, stream, "MAXLEN", "~", STREAM_LENGTH, "*", replica + " " + number, lines);
  }

  /** A full set drops what has been quiet longest. */
  private void keepCounts(
      Limit limit, String set, long perEntry, List<Event> events, Predicate<Event> belongs) {
    String key = keyOf(set, limit);
    List<Event> kept = events.stream().filter(belongs).toList();
    for (Event event : kept) {
      if (event.kind() == Kind.SET) {
        // It may lower a level within the second in which that was raised.
        redis.queue(Command.ZADD, key, counts.score(event), counts.member(event));
      } else {
        redis.queue(Command.ZADD, key, "GT", counts.score(event), counts.member(event));
      }
    }
    if (!kept.isEmpty()) {
      redis.queue(Command.ZREMRANGEBYSCORE, key, "-inf", counts.oldestScore(clock.nanos()));
      redis.queue(Command.ZREMRANGEBYRANK, key, 0, -perEntry * limit.status().maxEntries() - 2);
    }
  }

  private boolean keep(String key, List<Event> events) {
    for (Event event : events) {
      redis.queue(Command.ZADD, key, "GT", format.micros(event), format.fields(event));
    }
    return !events.isEmpty();
  }

  private void dropEnded(String key) {
    redis.queue(Command.ZREMRANGEBYSCORE, key, "-inf", time.toServer(clock.nanos()));
  }

  private String locksOf(Limit limit) {
    return keyOf("locks", limit);
  }

  private String keyOf(String set, Limit limit) {
    return prefix + set + ":" + limit.name() + ":" + limit.scope();
  }

  /** The entries after the cursor by their ids, null where unreadable. */
  Map<String, @Nullable Batch> read(String cursor, int waitMillis) {
    Map<String, @Nullable Batch> page = new LinkedHashMap<>();
    for (Object ofStream :
        redis.list(Command.XREAD, "COUNT", PAGE, "BLOCK", waitMillis, "STREAMS", stream, cursor)) {
      for (Object item : (List<?>) ((List<?>) ofStream).get(1)) {
        List<?> entry = (List<?>) item;
        List<?> field = (List<?>) entry.get(1);
        String lines = field.get(1) + (field.size() < 4 ? "" : "\n" + field.get(3));
        page.put((String) entry.get(0), batch((String) field.get(0), lines));
      }
    }
    return page;
  }

  private @Nullable Batch batch(String heading, String lines) {
    int space = heading.indexOf(' ');
    if (space < 1 || space > MAX_REPLICA_LENGTH) {
      return null;
    }
    List<@Nullable Event> events = new ArrayList<>();
    lines.lines().filter(line -> !line.isEmpty()).forEach(line -> events.add(format.parse(line)));
    try {
      return new Batch(
          heading.substring(0, space), Long.parseLong(heading.substring(space + 1)), events);
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  boolean holds(String entryId) {
    return !redis.list(Command.XRANGE, stream, entryId, entryId).isEmpty();
  }

  void readUnlocks(Consumer<@Nullable Event> reader) {
    scan(unlocks, (member, score) -> reader.accept(format.parse(member, score)));
  }

  void readLocks(Limit limit, Consumer<@Nullable Event> reader) {
    dropEnded(locksOf(limit));
    scan(locksOf(limit), (member, score) -> reader.accept(format.parse(member, score)));
  }

  /** Places come first, since an account's wait depends on whether it has one. */
  void readCounts(Limit limit, Consumer<@Nullable Event> reader) {
    scan(
        keyOf("places", limit),
        (member, score) -> reader.accept(counts.parse(limit, Kind.VISIT, member, score)));
    scan(
        keyOf("counts", limit),
        (member, score) -> reader.accept(counts.parse(limit, Kind.SET, member, score)));
  }

  /** A lockout that was undone must not take the room of a live one. */
  void removeLocks(Limit limit, Predicate<Event> undone) {
    String key = locksOf(limit);
    scan(
        key,
        (member, score) -> {
          Event lock = format.parse(member, score);
          if (lock != null && undone.test(lock)) {
            redis.queue(Command.ZREM, key, member);
          }
        });
  }

  private void scan(String key, BiConsumer<String, String> reader) {
    String cursor = "0";
    do {
      List<?> reply = redis.list(Command.ZSCAN, key, cursor, "COUNT", SCAN_COUNT);
      cursor = (String) reply.get(0);
      List<?> members = (List<?>) reply.get(1);
      for (int i = 0; i < members.size(); i += 2) {
        String member = (String) members.get(i);
        if (!member.equals(MARKER)) {
          reader.accept(member, (String) members.get(i + 1));
        }
      }
    } while (!cursor.equals("0"));
  }
}
