package dev.weir.agent.cluster;

import static dev.weir.agent.cluster.Redis.text;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.agent.state.ChangeFormat;
import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import redis.clients.jedis.Protocol.Command;

/**
 * Reads what 0.1.0 and 0.2.0 stored for one limit, and leaves it as it is. The limit's next rewrite
 * carries it over. It is read again only if a replica of those versions has written since.
 *
 * <pre>
 * an event:   version kind limit scope enforce|trial counter high low origin label amount time
 * events:     a stream of events, one a line, under the heading "replica number"
 * locks, unlocks: sorted sets of events, whose score is their time
 * places, counts: sorted sets of "enforce|trial counter high low label origin", whose score is the
 *                 seconds since 2020, shifted left by 22 bits, plus the level
 * </pre>
 */
final class OldKeys {
  private static final int LEVEL_BITS = 22;
  private static final int LEVEL_FIELDS = 6;
  private static final long EPOCH_SECONDS = 1_577_836_800;
  private static final int SCAN_COUNT = 1000;

  /** Levels below these are credit. */
  private static final Map<String, Integer> NO_STRIKES = Map.of("CALLER", 10_000, "SITE", 100_000);

  private final Store store;
  private final SharedLimit shared;
  private final Health health;
  private final String subject;

  OldKeys(Store store, SharedLimit shared, Health health) {
    this.store = store;
    this.shared = shared;
    this.health = health;
    subject = " " + shared.limit.name() + " " + shared.limit.scope() + " ";
  }

  void importIfNew() {
    Feed feed = shared.ownFeed();
    Object marked = store.redis.call(Command.GET, feed.importedKey());
    String cursor = marked == null ? null : text(marked);
    if (feed.imported != null || (cursor != null && eventsAfter(cursor).isEmpty())) {
      return;
    }
    String name = shared.limit.name() + ":" + shared.limit.scope();
    scan("unlocks", (member, score) -> readEvent(member + score));
    // Places come first, since an account's wait depends on whether it has one.
    scan("places:" + name, (member, score) -> readLevel(true, member, score));
    scan("counts:" + name, (member, score) -> readLevel(false, member, score));
    scan("locks:" + name, (member, score) -> readEvent(member + score));
    feed.imported = readEvents(Objects.requireNonNullElse(cursor, Store.START));
    shared.unpublished = true;
  }

  private List<?> eventsAfter(String id) {
    return store.redis.list(
        Command.XRANGE, store.prefix + "events", "(" + id, "+", "COUNT", Store.PAGE);
  }

  /** Returns the id of the last entry. */
  private String readEvents(String after) {
    String cursor = after;
    Set<String> headings = new HashSet<>();
    for (List<?> page = eventsAfter(cursor); !page.isEmpty(); page = eventsAfter(cursor)) {
      for (Object entry : page) {
        cursor = text(((List<?>) entry).get(0));
        List<?> fields = (List<?>) ((List<?>) entry).get(1);
        // A batch whose reply was lost was sent again under the same heading.
        boolean isNew = headings.add(text(fields.get(0)));
        for (int i = 1; isNew && i < fields.size(); i += 2) {
          text(fields.get(i)).lines().forEach(this::readEvent);
        }
      }
    }
    return cursor;
  }

  private void scan(String set, BiConsumer<String, Long> reader) {
    String cursor = "0";
    do {
      List<?> reply =
          store.redis.list(Command.ZSCAN, store.prefix + set, cursor, "COUNT", SCAN_COUNT);
      cursor = text(reply.get(0));
      List<?> members = (List<?>) reply.get(1);
      for (int i = 0; i < members.size(); i += 2) {
        reader.accept(text(members.get(i)), (long) Double.parseDouble(text(members.get(i + 1))));
      }
    } while (!cursor.equals("0"));
  }

  private void readEvent(String line) {
    if (!line.contains(subject)) {
      return;
    }
    String[] field = line.split(" ", -1);
    try {
      Kind kind = Kind.valueOf(field[1]);
      CallerId caller = ChangeFormat.caller(hex(field[6]), hex(field[7]), field[8]);
      long amount = ChangeFormat.amount(Long.parseLong(field[10]));
      // A lockout's time is its end.
      long micros = Long.parseLong(field[11]) - (kind == Kind.LOCK ? amount / 1000 : 0);
      Counter counter =
          switch (field[5]) {
            case "caller" -> Counter.BURST;
            case "family" -> caller.isProxy() ? Counter.PROXY : Counter.FAMILY;
            default -> Counter.valueOf(field[5]);
          };
      long at = store.time.toLocal(micros);
      Change change = new Change(kind, at, counter, caller, hex(field[9]), amount);
      shared.receive(change, field[4].equals("trial"));
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      health.malformed();
    }
  }

  /** Makes an event of it. Each set also has one longer member, which stands for nothing. */
  private void readLevel(boolean isPlace, String member, long score) {
    String[] field = member.split(" ", -1);
    if (field.length == LEVEL_FIELDS) {
      String key = String.join(" ", field[0], field[1], field[2], field[3], field[5], field[4]);
      long micros = SECONDS.toMicros((score >> LEVEL_BITS) + EPOCH_SECONDS);
      long level = score % (1 << LEVEL_BITS);
      boolean isCredit = level < NO_STRIKES.getOrDefault(field[1], 0);
      Kind kind = isPlace ? Kind.VISIT : isCredit ? Kind.SET : Kind.RAISE;
      readEvent("2 " + kind + subject + key + " " + level + " " + micros);
    }
  }

  private static long hex(String text) {
    return Long.parseUnsignedLong(text, 16);
  }
}
