package dev.weir.agent.log;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.config.Printable;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.LockoutNotice;
import dev.weir.policy.SuspectLogin;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;
import org.slf4j.helpers.MessageFormatter;

/** One entry of the log. It is put into words only when it is written. */
@SuppressWarnings("ArrayRecordComponent")
record LogEntry(long millis, Level level, String pattern, Object @Nullable [] arguments) {
  private static final long DAY_MILLIS = TimeUnit.DAYS.toMillis(1);

  static LogEntry now(Level level, String pattern, Object @Nullable [] arguments) {
    return new LogEntry(System.currentTimeMillis(), level, pattern, arguments);
  }

  /** The line's only argument, which an event's line has so that it can be taken apart. */
  @Nullable Object event() {
    return arguments != null && arguments.length == 1 ? arguments[0] : null;
  }

  String asText() {
    return time() + " weir " + level + " " + message();
  }

  /** One JSON object, in which an event's parts are fields. */
  String asJson() {
    StringBuilder json = new StringBuilder("{\"time\":\"" + time() + '"');
    append(json, "level", level);
    append(json, "logger", "weir");
    append(json, "message", message());
    if (event() instanceof LockoutNotice lockout) {
      Wait lock = lockout.started();
      append(json, "limit", lockout.limit());
      append(json, "scope", lockout.scope());
      append(json, "event", lockout.event());
      append(json, "rule", lock.counter().word());
      append(json, lock.subjectField(), lock.callerName());
      append(json, "via", lock.proxy());
      append(json, "account", lock.account());
      json.append(",\"seconds\":").append(lockout.seconds());
    } else if (event() instanceof SuspectLogin login) {
      append(json, "limit", login.limit());
      append(json, "scope", login.scope());
      append(json, "event", SuspectLogin.EVENT);
      append(json, "caller", login.caller());
      append(json, "account", login.account());
    }
    return json.append('}').toString();
  }

  private static void append(StringBuilder json, String name, @Nullable Object value) {
    if (value != null) {
      json.append(",\"").append(name).append("\":\"");
      JsonStringEncoder.getInstance().quoteAsString(Printable.of(value.toString()), json);
      json.append('"');
    }
  }

  private String message() {
    return Printable.of(MessageFormatter.basicArrayFormat(pattern, arguments));
  }

  /** ISO 8601 in UTC, of one width. A {@code DateTimeFormatter} would slow the host's start. */
  String time() {
    long ofDay = millis % DAY_MILLIS;
    return LocalDate.ofEpochDay(millis / DAY_MILLIS)
        + ("T" + digits(ofDay / 3_600_000, 100))
        + (":" + digits(ofDay / 60_000 % 60, 100))
        + (":" + digits(ofDay / 1000 % 60, 100))
        + ("." + digits(ofDay % 1000, 1000) + "Z");
  }

  private static String digits(long value, int bound) {
    return Long.toString(bound + value).substring(1);
  }
}
