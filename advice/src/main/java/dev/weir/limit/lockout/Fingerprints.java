package dev.weir.limit.lockout;

import org.jspecify.annotations.Nullable;

/**
 * Tells equal credentials from different ones without keeping any: SipHash-1-3, under a key that
 * never leaves the process. The JDK's MACs allocate, and would fix the host's security providers.
 */
public final class Fingerprints {
  private final long firstKey;
  private final long secondKey;

  public Fingerprints(long firstKey, long secondKey) {
    this.firstKey = firstKey;
    this.secondKey = secondKey;
  }

  public static boolean isEmpty(@Nullable Object credential) {
    return lengthOf(credential) == 0;
  }

  /** Only text, {@code char[]} and {@code byte[]} have a fingerprint. */
  long of(@Nullable Object credential) {
    int length = lengthOf(credential);
    return credential == null || length < 0 ? Login.NO_FINGERPRINT : hash(credential, length) | 1;
  }

  /** The message is the credential as UTF-16LE. */
  long hash(Object credential, int length) {
    long v0 = firstKey ^ 0x736f6d6570736575L;
    long v1 = secondKey ^ 0x646f72616e646f6dL;
    long v2 = firstKey ^ 0x6c7967656e657261L;
    long v3 = secondKey ^ 0x7465646279746573L;
    int words = length / 4 + 1;
    // The last three rounds take no word: they finish the hash.
    for (int i = 0; i < words + 3; i++) {
      long word = i < words ? word(credential, 4 * i, length) : 0;
      v2 ^= i == words ? 0xff : 0;
      v3 ^= word;
      v0 += v1;
      v2 += v3;
      v1 = Long.rotateLeft(v1, 13) ^ v0;
      v3 = Long.rotateLeft(v3, 16) ^ v2;
      v0 = Long.rotateLeft(v0, 32) + v3;
      v2 += v1;
      v1 = Long.rotateLeft(v1, 17) ^ v2;
      v3 = Long.rotateLeft(v3, 21) ^ v0;
      v2 = Long.rotateLeft(v2, 32);
      v0 ^= word;
    }
    return v0 ^ v1 ^ v2 ^ v3;
  }

  /** Four characters, or the last few with the message's length in bytes. */
  private static long word(Object credential, int from, int length) {
    int left = length - from;
    return (left > 0 ? charAt(credential, from) : 0L)
        | (left > 1 ? (long) charAt(credential, from + 1) << 16 : 0)
        | (left > 2 ? (long) charAt(credential, from + 2) << 32 : 0)
        | (left > 3 ? (long) charAt(credential, from + 3) << 48 : (2L * length) << 56);
  }

  private static char charAt(Object credential, int at) {
    if (credential instanceof String text) {
      return text.charAt(at);
    }
    return credential instanceof char[] chars
        ? chars[at]
        : (char) (((byte[]) credential)[at] & 0xff);
  }

  private static int lengthOf(@Nullable Object credential) {
    if (credential instanceof String text) {
      return text.length();
    } else if (credential instanceof char[] chars) {
      return chars.length;
    }
    return credential instanceof byte[] bytes ? bytes.length : -1;
  }
}
