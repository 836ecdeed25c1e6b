package dev.weir.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The segments that servers may make of an unusual path. They differ in whether an escaped slash or
 * a backslash divides segments, so a route must hold under both readings.
 */
public final class Readings {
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
      addUnlessEmpty(decode(withoutParameters(raw)).replace('/', '\\'), whole);
      if (mayDiffer) {
        for (String part : decode(raw).replace('\\', '/').split("/", -1)) {
          addUnlessEmpty(withoutParameters(part), divided);
        }
      }
    }
    return mayDiffer ? List.of(whole, divided) : List.of(whole);
  }

  private static void addUnlessEmpty(String segment, List<String> segments) {
    if (!segment.isEmpty()) {
      segments.add(segment);
    }
  }

  private static String withoutParameters(String segment) {
    int semicolon = segment.indexOf(';');
    return semicolon < 0 ? segment : segment.substring(0, semicolon);
  }

  /** Unlike the JDK's decoders, this leaves a plus sign and a malformed escape as they are. */
  private static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(UTF_8);
    ByteArrayOutputStream decoded = new ByteArrayOutputStream(bytes.length);
    int at = 0;
    while (at < bytes.length) {
      if (bytes[at] == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        decoded.write(
            HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 3;
      } else {
        decoded.write(bytes[at++]);
      }
    }
    return decoded.toString(UTF_8);
  }
}
