package dev.weir.http.fields;

import static dev.weir.http.fields.UnreadableException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds named fields in a request's query and body.
 *
 * <p>Weir does not know how the application reads a request, and a guesser who could show Weir one
 * account and the application another would guess for free. So a body is read as what it looks
 * like, whatever type it claims, and it is unreadable if another reading could find the fields too.
 *
 * <p>Text that is called raw has one character for each byte.
 */
public final class Fields {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*\"?([^\\s\";]*)");

  /** Some servers obey these fields. The pattern is for the values that change nothing here. */
  private static final Map<String, String> STEERING =
      Map.of("_charset_", "(?i)utf-8", "_method", "(?i)post|put|patch");

  private final List<String> names;
  private final Map<String, String> found = new HashMap<>();
  private @Nullable Charset charset;

  private Fields(List<String> names) {
    this.names = names;
  }

  /** The values of those of the fields that the request has. */
  public static Map<String, String> read(List<String> names, String query, String type, byte[] body)
      throws UnreadableException {
    Fields fields = new Fields(names);
    try {
      if (!query.isEmpty()) {
        require(query.chars().allMatch(c -> c < 0x80), "a query that is not escaped");
        FormFields.read(query, fields);
      }
      fields.readBody(type, new String(body, ISO_8859_1));
    } catch (IOException e) {
      throw new UnreadableException("JSON that is malformed, or has a key twice");
    } catch (IllegalArgumentException e) {
      throw new UnreadableException("a malformed escape, or an unknown charset");
    }
    return fields.found;
  }

  private void readBody(String type, String raw) throws IOException, UnreadableException {
    require(!type.contains("\n"), "two Content-Type headers");
    for (Matcher declared = CHARSET.matcher(type); declared.find(); ) {
      require(charset == null, "two charsets");
      charset = Charset.forName(declared.group(1));
    }
    int inQuery = found.size();
    String text = decode(raw);
    text = (text.startsWith("\ufeff") ? text.substring(1) : text).strip();
    if (type.toLowerCase(Locale.ROOT).contains("multipart")) {
      MultipartFields.read(type, raw, this);
    } else if (text.startsWith("{") || text.startsWith("[")) {
      // Lenient parsers differ in what they make of other bytes.
      require(asUtf8(raw) != null, "JSON that is not UTF-8");
      JsonFields.read(text, this);
      FormFields.rejectHidden(raw, this);
    } else {
      require(
          !FormFields.OTHER_LANGUAGE.matcher(raw).lookingAt(), "a body that is no JSON or form");
      FormFields.read(raw, this);
    }
    // Such a body may hold the real login, in a shape that only the application knows.
    require(
        inQuery == 0 || found.size() > inQuery || text.isEmpty() || text.equals("{}"),
        "fields in the query, beside a body that has none of them");
  }

  boolean wants(String name) {
    return STEERING.containsKey(name) || names.stream().anyMatch(each -> isAlike(each, name));
  }

  /**
   * Takes one of the request's fields.
   *
   * @param value null for one that is no plain text
   */
  void offer(String name, @Nullable String value) throws UnreadableException {
    String harmless = STEERING.get(name);
    require(
        harmless == null || (value != null && value.matches(harmless)),
        "a field that changes the method or the charset");
    for (String wanted : names) {
      if (isAlike(wanted, name)
          && (value == null || !wanted.equals(name) || found.put(wanted, value) != null)) {
        throw new UnreadableException("\"" + wanted + "\" twice, spelt otherwise, or not as text");
      }
    }
  }

  /** Binders may overlook letter case and punctuation, and take User_Name for username. */
  private static boolean isAlike(String one, String other) {
    int i = nextLetter(one, 0);
    int j = nextLetter(other, 0);
    while (one.regionMatches(true, i, other, j, 1)) {
      i = nextLetter(one, i + 1);
      j = nextLetter(other, j + 1);
    }
    return i == one.length() && j == other.length();
  }

  private static int nextLetter(String name, int from) {
    int at = from;
    while (at < name.length() && !Character.isLetterOrDigit(name.charAt(at))) {
      at++;
    }
    return at;
  }

  /** As UTF-8, or else Latin-1. A server may or may not obey a charset, so that has to agree. */
  String decode(String raw) throws UnreadableException {
    String utf8 = asUtf8(raw);
    String text = utf8 == null ? raw : utf8;
    require(
        charset == null || text.equals(new String(raw.getBytes(ISO_8859_1), charset)),
        "text that depends on its charset");
    return text;
  }

  private static @Nullable String asUtf8(String raw) {
    String text = new String(raw.getBytes(ISO_8859_1), UTF_8);
    return text.indexOf('\ufffd') < 0 ? text : null;
  }
}
