package dev.weir.agent.log;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes an entry as one JSON object. A lockout's parts become fields. */
final class JsonLines {
  private static final Pattern LOCKOUT =
      Pattern.compile("\\S+ limit=(.*) scope=(.*) event=(\\S+) caller=(\\S+) seconds=(\\d+)");

  private JsonLines() {}

  static String of(Line line) {
    String message = line.message();
    StringBuilder json = new StringBuilder("{\"time\":\"" + line.time() + '"');
    append(json, "level", line.level().name());
    append(json, "logger", "weir");
    append(json, "message", message);
    Matcher lockout = LOCKOUT.matcher(message);
    if (line.isLockout() && lockout.matches()) {
      append(json, "limit", lockout.group(1));
      append(json, "scope", lockout.group(2));
      append(json, "event", lockout.group(3));
      append(json, "caller", lockout.group(4));
      json.append(",\"seconds\":").append(lockout.group(5));
    }
    return json.append('}').toString();
  }

  private static void append(StringBuilder json, String name, String value) {
    json.append(",\"").append(name).append("\":\"");
    JsonStringEncoder.getInstance().quoteAsString(value, json);
    json.append('"');
  }
}
