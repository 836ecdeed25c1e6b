package dev.weir.expression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an HTTP Basic {@code Authorization} header. Any other header has a null user and password.
 * One that cannot be decoded is still an attempt, since a host may be more lenient.
 */
public final class BasicHeader {
  private static final String SCHEME = "Basic ";

  /** What a decoder leaves for bytes that are not UTF-8. */
  private static final char UNDECODED = '\ufffd';

  /** All from the first padding on, and whatever is no digit of Base64. */
  private static final Pattern IGNORED = Pattern.compile("(?s)=.*|[^A-Za-z0-9+/]");

  private BasicHeader() {}

  /** A colon, which no decoded name holds, if the header cannot be decoded. */
  public static @Nullable String user(String header) {
    if (!isBasic(header)) {
      return null;
    }
    byte[] pair = decode(header);
    if (pair == null) {
      return ":";
    }
    int length = userLength(pair);
    String name = new String(pair, 0, length, UTF_8);
    if (name.indexOf(UNDECODED) < 0) {
      return name;
    }
    // Latin-1 keeps names apart that differ only in bytes that are not UTF-8.
    byte[] encoded = name.getBytes(UTF_8);
    boolean isUtf8 = Arrays.equals(encoded, 0, encoded.length, pair, 0, length);
    return isUtf8 ? name : new String(pair, 0, length, ISO_8859_1);
  }

  /** The whole header if it cannot be decoded, so that different guesses stay different. */
  public static byte @Nullable [] password(String header) {
    if (!isBasic(header)) {
      return null;
    }
    byte[] pair = decode(header);
    return pair == null
        ? header.getBytes(UTF_8)
        : Arrays.copyOfRange(pair, Math.min(userLength(pair) + 1, pair.length), pair.length);
  }

  private static boolean isBasic(String header) {
    return header.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  private static byte @Nullable [] decode(String header) {
    try {
      return Base64.getDecoder().decode(header.substring(SCHEME.length()).strip());
    } catch (IllegalArgumentException malformed) {
      return decodeLeniently(header.substring(SCHEME.length()));
    }
  }

  /**
   * As Commons Codec and older Tomcats do, or a stray character would hide the account that is
   * being guessed at. Null unless that gives the whole name.
   */
  private static byte @Nullable [] decodeLeniently(String text) {
    String digits = IGNORED.matcher(text.replace('-', '+').replace('_', '/')).replaceAll("");
    int whole = digits.length() % 4 == 1 ? digits.length() - 1 : digits.length();
    byte[] pair = Base64.getDecoder().decode(digits.substring(0, whole));
    return userLength(pair) < pair.length ? pair : null;
  }

  private static int userLength(byte[] pair) {
    int length = 0;
    while (length < pair.length && pair[length] != ':') {
      length++;
    }
    return length;
  }
}
