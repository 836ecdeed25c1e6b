package dev.weir.http.fields;

import static dev.weir.http.fields.UnreadableException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds named fields in a request's query and body.
 *
 * <p>Weir does not know how the application reads a request, and a guesser who could show Weir one
 * account and the application another would guess for free. So a body is read as what it looks
 * like, and a field has every value that another reading could find. If Weir cannot list those, the
 * request is unreadable.
 *
 * <p>Text that is called raw has one character for each byte.
 */
public final class Fields {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*\"?([^\\s\";]*)");

  /** Some servers obey these fields. The pattern is for the values that change nothing here. */
  private static final Map<String, String> STEERING =
      Map.of("_charset_", "(?i)utf-8", "_method", "(?i)post|put|patch");

  /** No honest request has more values for one field. */
  private static final int MOST_VALUES = 4;

  /** Far more than any login has. Each takes time, which the application may never spend. */
  private static final int MOST_FIELDS = 1000;

  /** Room for a multipart boundary, which has at most 70 characters, and a few parameters. */
  private static final int LONGEST_TYPE = 1024;

  private final List<String> names;

  /** The values of each name. */
  private final List<List<String>> found = new ArrayList<>();

  private boolean isDoubtful;
  private int otherReadings;
  private int seen;
  private int taken;
  private @Nullable UnreadableException problem;
  private @Nullable Charset charset;

  public Fields(List<String> names) {
    this.names = names;
    names.forEach(name -> found.add(new ArrayList<>(1)));
  }

  /** Reads a request, whose raw body is null if it could not be had whole. */
  public void read(String query, String type, @Nullable String raw) {
    try {
      require(raw != null, "a body that is compressed, or larger than 64 KiB");
      if (!query.isEmpty()) {
        require(isAscii(query), "a query that is not escaped");
        FormFields.read(query, this);
      }
      readBody(type, Objects.requireNonNull(raw));
    } catch (UnreadableException e) {
      problem = e;
    } catch (IOException e) {
      problem = new UnreadableException("malformed JSON");
    } catch (IllegalArgumentException e) {
      problem = new UnreadableException("a malformed escape, or an unknown charset");
    }
  }

  /** All that the application may take a field for. Spring joins those of one that comes twice. */
  public List<String> valuesOf(String name) throws UnreadableException {
    List<String> values = found.get(names.indexOf(name));
    require(values.size() <= MOST_VALUES, "a field many times");
    if (problem != null) {
      throw problem;
    }
    return values.size() < 2
        ? values
        : Stream.concat(values.stream(), Stream.of(String.join(",", values))).distinct().toList();
  }

  /** Whether a field came twice, in another spelling, or where the application may not look. */
  public boolean isDoubtful() {
    return isDoubtful;
  }

  private void readBody(String type, String raw) throws IOException, UnreadableException {
    require(!type.contains("\n"), "two Content-Type headers");
    require(type.length() <= LONGEST_TYPE, "a very long Content-Type");
    String kind = type.toLowerCase(Locale.ROOT);
    require(raw.isEmpty() || isKnown(kind), "a body of an unknown type");
    Matcher declared = kind.contains("charset") ? CHARSET.matcher(type) : null;
    while (declared != null && declared.find()) {
      require(charset == null, "two charsets");
      charset = Charset.forName(declared.group(1));
    }
    boolean hasQuery = taken > 0;
    int before = taken;
    String text = decode(raw);
    text = (text.startsWith("\ufeff") ? text.substring(1) : text).strip();
    if (kind.contains("multipart")) {
      MultipartFields.read(type, raw, this);
      readAsForm(raw, hasQuery);
    } else if (text.startsWith("{") || text.startsWith("[")) {
      // Lenient parsers differ in what they make of other bytes.
      require(asUtf8(raw) != null, "JSON that is not UTF-8");
      JsonFields.read(text, this);
      readAsForm(raw, hasQuery || kind.contains("urlencoded"));
    } else {
      require(
          !FormFields.OTHER_LANGUAGE.matcher(raw).lookingAt(), "a body that is no JSON or form");
      FormFields.read(raw, this);
      isDoubtful |= taken > before && !kind.isEmpty() && !kind.contains("form");
    }
    // Such a body may hold the real login, in a shape that only the application knows.
    require(
        !hasQuery || taken > before || text.isEmpty() || text.equals("{}"),
        "fields in the query, beside a body that has none of them");
  }

  /**
   * An application may take any body for a form. But one name alone in a value, as in a link to
   * return to, makes no login there, unless the query or a form's headers may supply the rest.
   */
  private void readAsForm(String raw, boolean mayBeCompleted) throws UnreadableException {
    if (raw.indexOf('=') >= 0) {
      Fields hidden = new Fields(names);
      FormFields.readHidden(raw, hidden);
      long hiddenNames = hidden.found.stream().filter(values -> !values.isEmpty()).count();
      if (mayBeCompleted || hiddenNames > 1 || names.size() == 1) {
        for (int i = 0; i < names.size(); i++) {
          String name = names.get(i);
          hidden.found.get(i).forEach(value -> offerDoubtful(name, value));
        }
      }
    }
  }

  /** Bounds the work on a body that hides fields in its values. */
  boolean mayHaveAnotherReading() {
    return otherReadings++ < 4 * MOST_VALUES;
  }

  void noteField() throws UnreadableException {
    require(++seen <= MOST_FIELDS, "too many fields");
  }

  /** Whether no application takes this type for a language that Weir cannot read. */
  private static boolean isKnown(String type) {
    String media = type.indexOf(';') < 0 ? type : type.substring(0, type.indexOf(';'));
    return type.isEmpty()
        || media.contains("json")
        || media.contains("form")
        || media.contains("text/plain");
  }

  public boolean wants(String name) {
    for (String wanted : names) {
      if (isAlike(wanted, name)) {
        return true;
      }
    }
    return name.startsWith("_") && STEERING.containsKey(name);
  }

  /** Whether a wanted field may lie inside the JSON object or list that has this path. */
  boolean wantsWithin(String path) {
    return names.stream().anyMatch(wanted -> indexAfter(path, wanted) >= 0);
  }

  /**
   * Takes one of the request's fields.
   *
   * @param value null for a list or an object
   */
  void offer(String name, @Nullable String value) throws UnreadableException {
    String harmless = name.startsWith("_") ? STEERING.get(name) : null;
    require(
        harmless == null || (value != null && value.matches(harmless)),
        "a field that changes the method or the charset");
    require(value != null || !wants(name), "a field that is a list or an object");
    if (value != null) {
      add(name, value, /* isPlain= */ true);
    }
  }

  /** Takes a field that the application may or may not see. */
  public void offerDoubtful(String name, String value) {
    add(name, value, /* isPlain= */ false);
  }

  private void add(String name, String value, boolean isPlain) {
    for (int i = 0; i < names.size(); i++) {
      String wanted = names.get(i);
      if (isAlike(wanted, name)) {
        List<String> values = found.get(i);
        // A proxy may repeat a field in a header, which changes nothing.
        if (values.size() <= MOST_VALUES && (isPlain || !values.contains(value))) {
          isDoubtful |= !isPlain || !values.isEmpty() || !wanted.equals(name);
          values.add(value);
          taken++;
        }
      }
    }
  }

  /** Binders may overlook letter case and punctuation, and take User_Name for username. */
  private static boolean isAlike(String one, String other) {
    return one.equals(other) || indexAfter(other, one) == one.length();
  }

  /** Where the name's letters go on after those of the start; negative if it starts otherwise. */
  private static int indexAfter(String start, String name) {
    int i = nextLetter(name, 0);
    int j = nextLetter(start, 0);
    while (name.regionMatches(true, i, start, j, 1)) {
      i = nextLetter(name, i + 1);
      j = nextLetter(start, j + 1);
    }
    return j == start.length() ? i : -1;
  }

  private static boolean isAscii(String raw) {
    for (int i = 0; i < raw.length(); i++) {
      if (raw.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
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
    String text = isAscii(raw) ? raw : new String(raw.getBytes(ISO_8859_1), UTF_8);
    return text.indexOf('\ufffd') < 0 ? text : null;
  }
}
