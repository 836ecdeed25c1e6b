package dev.weir.caller;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Normalizes a browser origin and derives its key. */
final class Origins {
  /** A DNS name has at most 253 characters; the rest is ample for a scheme and a port. */
  private static final int MAX_LENGTH = 512;

  /** Unlike {@link java.net.URI}, browsers accept an underscore in a host name. */
  private static final Pattern ORIGIN =
      Pattern.compile(
          "([a-z][a-z0-9+.-]*)://([a-z0-9._~-]+|\\[[0-9a-f:.]+])(?::([0-9]{1,5}))?(?:/.*)?");

  private static final Map<String, Integer> DEFAULT_PORTS =
      Map.of("http", 80, "ws", 80, "https", 443, "wss", 443);

  private static final String OPAQUE = "null";
  private static final CallerId UNREADABLE = keyOf(OPAQUE);

  private Origins() {}

  /** The key for a header's value; {@code null} and all unreadable origins share one. */
  static CallerId ofHeader(String value) {
    CallerId id = parse(value);
    return id == null ? UNREADABLE : id;
  }

  static @Nullable CallerId parse(String value) {
    if (value.length() > MAX_LENGTH) {
      return null;
    }
    String text = value.trim().toLowerCase(Locale.ROOT);
    Matcher parts = ORIGIN.matcher(text);
    if (!parts.matches()) {
      return text.equals(OPAQUE) ? UNREADABLE : null;
    }
    String site = text.substring(0, parts.end(2));
    Integer port = parts.group(3) == null ? null : Integer.valueOf(parts.group(3));
    boolean implied = port == null || port.equals(DEFAULT_PORTS.get(parts.group(1)));
    return keyOf(implied ? site : site + ":" + port);
  }

  private static CallerId keyOf(String origin) {
    try {
      ByteBuffer hash =
          ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(origin.getBytes(US_ASCII)));
      return new CallerId(Bits.ORIGIN | (hash.getLong() & ~Bits.KIND_MASK), hash.getLong(), origin);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime must provide SHA-256", e);
    }
  }
}
