package dev.weir.limit;

import java.util.SplittableRandom;

/**
 * Folds a key's parts into 64 bits under a secret, so that an entry's size does not depend on what
 * a client sent and a client cannot predict which keys collide. A round is one full 64-bit
 * multiplication, in the manner of wyhash.
 */
public final class Digest {
  private final long left;
  private final long right;

  public Digest(long secret) {
    SplittableRandom expansion = new SplittableRandom(secret);
    left = expansion.nextLong();
    right = expansion.nextLong();
  }

  /** After one round alone, neighbouring addresses would collide at regular distances. */
  public long of(long first, long second) {
    long a = first ^ left;
    long b = second ^ right;
    return round(a * b, Math.multiplyHigh(a, b));
  }

  /**
   * Continues the digest {@code soFar} with the bytes of {@code text}: Latin-1 if every character
   * fits, and otherwise little-endian UTF-16. Replicas compare the values, which must not change.
   */
  public long of(long soFar, String text) {
    boolean wide = isWide(text);
    int length = wide ? 2 * text.length() : text.length();
    long digest = round(soFar, (long) text.length() << 32 | length);
    if (length < 8) {
      long word = 0;
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        word = wide ? word << 16 | Character.reverseBytes(c) : word << 8 | c;
      }
      return of(word, digest);
    }
    int at = 0;
    for (; length - at > 16; at += 16) {
      digest = round(word(text, at, wide), word(text, at + 8, wide) ^ digest);
    }
    // The last two words may overlap, which the length above tells apart.
    return of(word(text, Math.min(at, length - 8), wide), word(text, length - 8, wide) ^ digest);
  }

  /** The JIT drops this loop for a string that it knows to be compact. */
  private static boolean isWide(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        return true;
      }
    }
    return false;
  }

  /** The eight bytes from byte {@code at}. {@code getBytes} would allocate. */
  private static long word(String text, int at, boolean wide) {
    return wide ? four(text, at / 2, 16) : four(text, at, 8) | four(text, at + 4, 8) << 32;
  }

  private static long four(String text, int from, int bits) {
    return text.charAt(from)
        | (long) text.charAt(from + 1) << bits
        | (long) text.charAt(from + 2) << (2 * bits)
        | (long) text.charAt(from + 3) << (3 * bits);
  }

  private long round(long first, long second) {
    long a = first ^ left;
    long b = second ^ right;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
