package dev.weir.agent.cluster;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An event as one line of fields, each followed by one space, and then its time. The scope and the
 * origin can be empty.
 *
 * <pre>
 * version kind limit scope enforce|trial counter high low origin label amount time
 * </pre>
 *
 * <p>Version 1, which is only read, has "caller" or "family" in place of the counter.
 *
 * <p>A lockout's time is its end, so that a sorted set of lockouts is in order of expiry.
 */
final class EventFormat {
  private static final String VERSION = "2";
  private static final int FIELDS = 12;
  private static final int HEX = 16;

  /** Above any length or count that a config allows, and far from overflowing. */
  private static final long MAX_AMOUNT = Duration.ofDays(366).toNanos();

  /** A sorted set's score holds whole numbers exactly up to here. */
  private static final long MAX_MICROS = 1L << 53;

  private final ServerTime time;

  EventFormat(ServerTime time) {
    this.time = time;
  }

  String line(Event event) {
    return fields(event) + micros(event);
  }

  /** All but the time: the same on every replica that tells of one lockout. */
  String fields(Event event) {
    Change change = event.change();
    return String.join(
        " ",
        VERSION,
        change.kind().name(),
        event.limit(),
        event.scope(),
        event.trial() ? "trial" : "enforce",
        change.counter().name(),
        Long.toHexString(change.caller().high()),
        Long.toHexString(change.caller().low()),
        Objects.requireNonNullElse(change.caller().origin(), ""),
        Long.toHexString(change.label()),
        Long.toString(change.amount()),
        "");
  }

  long micros(Event event) {
    Change change = event.change();
    return time.toServer(change.at() + (change.kind() == Kind.LOCK ? change.amount() : 0));
  }

  /** A sorted set's member and its score, which a server may print with an exponent. */
  @Nullable Event parse(String fields, String score) {
    try {
      return parse(fields + (long) Double.parseDouble(score));
    } catch (NumberFormatException infinite) {
      return null;
    }
  }

  /** Null if the line is malformed or of another version. */
  @Nullable Event parse(String line) {
    String[] field = line.split(" ", FIELDS + 1);
    if (field.length != FIELDS) {
      return null;
    }
    try {
      Kind kind = Kind.valueOf(field[1]);
      CallerId caller =
          new CallerId(hex(field[6]), hex(field[7]), field[8].isEmpty() ? null : field[8]);
      long amount = number(field[10], MAX_AMOUNT);
      long micros = number(field[11], MAX_MICROS) - (kind == Kind.LOCK ? amount / 1000 : 0);
      Counter counter =
          choice(field[0], VERSION, "1") ? Counter.valueOf(field[5]) : windowOf(field[5], caller);
      Change change =
          new Change(kind, time.toLocal(micros), counter, caller, hex(field[9]), amount);
      return new Event(field[2], field[3], choice(field[4], "trial", "enforce"), change);
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private static Counter windowOf(String word, CallerId caller) {
    if (choice(word, "caller", "family")) {
      return Counter.BURST;
    }
    return caller.isProxy() ? Counter.PROXY : Counter.FAMILY;
  }

  static long hex(String text) {
    return Long.parseUnsignedLong(text, HEX);
  }

  private static long number(String text, long max) {
    long number = Long.parseLong(text);
    if (number < 0 || number > max) {
      throw new IllegalArgumentException("out of range");
    }
    return number;
  }

  private static boolean choice(String text, String yes, String no) {
    if (!text.equals(yes) && !text.equals(no)) {
      throw new IllegalArgumentException("unknown word");
    }
    return text.equals(yes);
  }
}
