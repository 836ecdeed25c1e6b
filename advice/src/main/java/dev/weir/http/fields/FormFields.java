package dev.weir.http.fields;

import static dev.weir.http.fields.UnreadableException.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Offers the fields of a query or a URL-encoded form. */
final class FormFields {
  /** No form's first name has one of these, and a lenient parser of JSON or XML needs one. */
  static final Pattern OTHER_LANGUAGE = Pattern.compile("[^=&]*?[\\s\"'{}<>/#]");

  /** Some servers end a value at these, and others do not. */
  private static final String SOFT_ENDS = ";#\r\n";

  private static final Pattern SOFT_END = Pattern.compile("[" + SOFT_ENDS + "]");

  /** A name after anything that ends a value. Netty passes over equals signs before it. */
  private static final Pattern HIDDEN =
      Pattern.compile("[&;#\r\n]=*+((?:[^%=\"&;#\r\n]|%\\p{XDigit}{2})++)=");

  private FormFields() {}

  static void read(String raw, Fields fields) throws UnreadableException {
    for (String pair : raw.split("&", -1)) {
      require(!pair.startsWith("="), "a field without a name");
      fields.noteField();
      if (hasSoftEnd(pair)) {
        readHidden(pair, fields);
      }
      String[] halves = pair.split("=", 2);
      String name = unescape(halves[0], fields);
      if (fields.wants(name)) {
        String value = halves.length > 1 ? halves[1] : "";
        fields.offer(name, unescape(value, fields));
        offerStart(name, value, fields);
      }
    }
  }

  /** Offers the fields that an application finds in the text if it takes that for a form. */
  static void readHidden(String raw, Fields fields) throws UnreadableException {
    Matcher pair = HIDDEN.matcher(raw);
    while (pair.find()) {
      fields.noteField();
      String name = unescape(pair.group(1), fields);
      if (fields.wants(name)) {
        int end = raw.indexOf('&', pair.end());
        String value = raw.substring(pair.end(), end < 0 ? raw.length() : end);
        // A name that stands in a long text many times must not have the text copied each time.
        require(fields.mayHaveAnotherReading(), "a field many times inside other values");
        fields.offerDoubtful(name, unescape(value, fields));
        offerStart(name, value, fields);
      }
    }
  }

  private static void offerStart(String name, String value, Fields fields)
      throws UnreadableException {
    Matcher end = SOFT_END.matcher(value);
    boolean hasEnds = hasSoftEnd(value);
    while (hasEnds && end.find()) {
      require(fields.mayHaveAnotherReading(), "a value with many possible ends");
      fields.offerDoubtful(name, unescape(value.substring(0, end.start()), fields));
    }
  }

  /** On a long value, this is many times as quick as the patterns. */
  private static boolean hasSoftEnd(String raw) {
    return SOFT_ENDS.chars().anyMatch(end -> raw.indexOf(end) >= 0);
  }

  private static String unescape(String raw, Fields fields) throws UnreadableException {
    return fields.decode(URLDecoder.decode(raw, ISO_8859_1));
  }
}
