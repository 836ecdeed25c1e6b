package dev.weir.http.fields;

import static dev.weir.http.fields.UnreadableException.require;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Offers the parts of a multipart form. The format's corners are where parsers disagree, so only
 * what browsers and HTTP libraries write for text fields is read.
 */
final class MultipartFields {
  private static final String UTF_8 = "(?:; ?charset=\"?utf-8\"?)?";

  private static final Pattern TYPE =
      Pattern.compile(
          "(?i)multipart/form-data" + UTF_8 + "; ?boundary=(\"?)([\\w'+.=-]{1,70})\\1" + UTF_8);

  /** Up to three headers that do not change how a part is decoded. */
  private static final String OTHERS =
      "(?:(?:content-type: ?text/plain(?:; ?charset=(?:utf-8|us-ascii|iso-8859-1))?"
          + "|content-length: ?\\d+|content-transfer-encoding: ?(?:8bit|binary))\r\n){0,3}";

  private static final Pattern PART =
      Pattern.compile(
          "(?is)\r\n"
              + OTHERS
              + "content-disposition: ?form-data; ?name=(\"?)([\\w.\\[\\]$-]+)\\1\r\n"
              + OTHERS
              + "\r\n(.*)\r\n");

  private static final String UNUSUAL = "a multipart form with more than plain text fields";

  private MultipartFields() {}

  static void read(String type, String raw, Fields fields) throws UnreadableException {
    Matcher boundary = TYPE.matcher(type);
    require(boundary.matches(), UNUSUAL);
    String[] parts = raw.split(Pattern.quote("--" + boundary.group(2)), -1);
    require(parts[0].isEmpty() && parts[parts.length - 1].matches("--(\r\n)?"), UNUSUAL);
    for (int i = 1; i < parts.length - 1; i++) {
      Matcher part = PART.matcher(parts[i]);
      require(part.matches(), UNUSUAL);
      fields.offer(part.group(2), fields.decode(part.group(3)));
    }
  }
}
