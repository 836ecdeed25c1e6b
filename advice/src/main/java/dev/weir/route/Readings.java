package dev.weir.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The segments that servers may make of an unusual path. They differ in whether an escaped slash or
 * a backslash divides segments, so a route must hold under both readings.
 */
public final class Readings {
  private static final Pattern MALFORMED_ESCAPE = Pattern.compile("%(?![0-9a-fA-F]{2})");

  private Readings() {}

  /** What a path may have at one place. Nothing if dot segments leave that open. */
  public static List<String> segmentsAt(int index, @Nullable String path) {
    List<String> found = new ArrayList<>();
    for (List<String> segments : of(String.valueOf(path))) {
      if (path == null || segments.contains(".") || segments.contains("..")) {
        return List.of();
      } else if (index < segments.size() && !found.contains(segments.get(index))) {
        found.add(segments.get(index));
      }
    }
    return found;
  }

  /** Whether every server takes it as it stands. */
  static boolean isPlain(String path) {
    for (int at = 0; at < path.length(); at++) {
      char c = path.charAt(at);
      if (c == '%' || c == ';' || c == '\\' || (c == '.' && isDotSegment(path, at))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDotSegment(String path, int at) {
    int end = path.startsWith("..", at) ? at + 2 : at + 1;
    return (at == 0 || path.charAt(at - 1) == '/')
        && (end == path.length() || path.charAt(end) == '/');
  }

  /** A slash that divides nothing becomes a backslash, which only a wildcard can match. */
  static List<List<String>> of(String path) {
    List<String> whole = new ArrayList<>();
    List<String> divided = new ArrayList<>();
    boolean mayDiffer = path.indexOf('%') >= 0 || path.indexOf('\\') >= 0;
    for (String raw : path.split("/", -1)) {
      whole.add(decode(withoutParameters(raw)).replace('/', '\\'));
      if (mayDiffer) {
        for (String part : decode(raw).replace('\\', '/').split("/", -1)) {
          divided.add(withoutParameters(part));
        }
      }
    }
    whole.removeIf(String::isEmpty);
    divided.removeIf(String::isEmpty);
    return mayDiffer ? List.of(whole, divided) : List.of(whole);
  }

  private static String withoutParameters(String segment) {
    int semicolon = segment.indexOf(';');
    return semicolon < 0 ? segment : segment.substring(0, semicolon);
  }

  /** Unlike a form's decoder, this leaves a plus sign and a malformed escape as they are. */
  private static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    String escaped = MALFORMED_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B");
    return URLDecoder.decode(escaped, UTF_8);
  }
}
