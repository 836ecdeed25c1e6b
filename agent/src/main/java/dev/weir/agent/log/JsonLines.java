package dev.weir.agent.log;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.config.Printable;
import dev.weir.limit.Lock;
import dev.weir.policy.LockoutNotice;

/** Writes an entry as one JSON object. A lockout's parts become fields. */
final class JsonLines {
  private JsonLines() {}

  static String of(Line line) {
    StringBuilder json = new StringBuilder("{\"time\":\"" + line.time() + '"');
    append(json, "level", line.level().name());
    append(json, "logger", "weir");
    append(json, "message", line.message());
    LockoutNotice lockout = line.lockout();
    if (lockout != null) {
      append(json, "limit", lockout.limit());
      append(json, "scope", lockout.scope());
      append(json, "event", lockout.event());
      Lock lock = lockout.lock();
      append(json, "rule", lock.counter().word());
      append(json, lock.counter().isAccount() ? "key" : "caller", lock.callerName());
      if (lock.proxy() != null) {
        append(json, "via", lock.proxy().toString());
      }
      if (lock.account() != null) {
        append(json, "account", Printable.of(lock.account()));
      }
      json.append(",\"seconds\":").append(lockout.seconds());
    }
    return json.append('}').toString();
  }

  private static void append(StringBuilder json, String name, String value) {
    json.append(",\"").append(name).append("\":\"");
    JsonStringEncoder.getInstance().quoteAsString(value, json);
    json.append('"');
  }
}
