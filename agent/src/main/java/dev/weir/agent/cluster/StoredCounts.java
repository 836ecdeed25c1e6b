package dev.weir.agent.cluster;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import dev.weir.policy.Limit;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The guard's levels and familiar places as members of sorted sets. A member names a key, so each
 * key is stored once, and its score holds both when it last changed and its level. That needs no
 * command beyond those of the documented ACL.
 *
 * <pre>
 * member: enforce|trial counter high low label origin
 * score:  seconds since 2020, shifted left by 22 bits, plus the level
 * </pre>
 */
final class StoredCounts {
  /** No count outlasts a familiar place. */
  private static final long KEPT_SECONDS = Duration.ofDays(30).toSeconds();

  /** With these, a score stays a whole number that a double can hold until 2088. */
  private static final int LEVEL_BITS = 22;

  private static final long EPOCH_SECONDS = 1_577_836_800;
  private static final long MAX_LEVEL = (1L << LEVEL_BITS) - 1;
  private static final long MICROS = 1_000_000;
  private static final int FIELDS = 6;

  private final ServerTime time;

  StoredCounts(ServerTime time) {
    this.time = time;
  }

  String member(Event event) {
    Change change = event.change();
    return String.join(
        " ",
        // A place is familiar whatever the mode of the replica that saw it.
        event.trial() && event.isCharge() ? "trial" : "enforce",
        change.counter().name(),
        Long.toHexString(change.caller().high()),
        Long.toHexString(change.caller().low()),
        Long.toHexString(change.label()),
        Objects.requireNonNullElse(change.caller().origin(), ""));
  }

  long score(Event event) {
    return scoreAt(event.change().at()) + Math.min(event.change().amount(), MAX_LEVEL);
  }

  /** Members with a lower score have run out. */
  long oldestScore(long now) {
    return scoreAt(now) - (KEPT_SECONDS << LEVEL_BITS);
  }

  private long scoreAt(long localNanos) {
    return (time.toServer(localNanos) / MICROS - EPOCH_SECONDS) << LEVEL_BITS;
  }

  /** Null if it is malformed. */
  @Nullable Event parse(Limit limit, Kind kind, String member, String score) {
    String[] field = member.split(" ", FIELDS + 1);
    if (field.length != FIELDS) {
      return null;
    }
    try {
      long bits = (long) Double.parseDouble(score);
      long at = time.toLocal(((bits >> LEVEL_BITS) + EPOCH_SECONDS) * MICROS);
      CallerId caller =
          new CallerId(
              EventFormat.hex(field[2]),
              EventFormat.hex(field[3]),
              field[5].isEmpty() ? null : field[5]);
      Change change =
          new Change(
              kind,
              at,
              Counter.valueOf(field[1]),
              caller,
              EventFormat.hex(field[4]),
              bits & MAX_LEVEL);
      return new Event(limit.name(), limit.scope(), field[0].equals("trial"), change);
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }
}
