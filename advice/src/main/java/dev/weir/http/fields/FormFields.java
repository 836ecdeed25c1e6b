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
  private static final Pattern SOFT_END = Pattern.compile("[;#\r\n]");

  /** A name after anything that ends a value. Netty passes over equals signs before it. */
  private static final Pattern HIDDEN =
      Pattern.compile("[&;#\r\n]=*+((?:[^%=\"&;#\r\n]|%\\p{XDigit}{2})++)=");

  private FormFields() {}

  static void read(String raw, Fields fields) throws UnreadableException {
    for (String pair : raw.split("&", -1)) {
      require(!pair.startsWith("="), "a field without a name");
      rejectHidden(pair, fields);
      String[] halves = pair.split("=", 2);
      String name = unescape(halves[0], fields);
      if (fields.wants(name)) {
        String value = halves.length > 1 ? halves[1] : "";
        fields.offer(name, SOFT_END.matcher(pair).find() ? null : unescape(value, fields));
      }
    }
  }

  /** Rejects text in which an application that takes it for a form would find a field. */
  static void rejectHidden(String raw, Fields fields) throws UnreadableException {
    for (Matcher name = HIDDEN.matcher(raw); name.find(); ) {
      require(!fields.wants(unescape(name.group(1), fields)), "a field inside another's value");
    }
  }

  private static String unescape(String raw, Fields fields) throws UnreadableException {
    return fields.decode(URLDecoder.decode(raw, ISO_8859_1));
  }
}
