package dev.weir.limit;

import java.util.SplittableRandom;

/**
 * Folds a key's parts into 64 bits under a secret, so that an entry's size does not depend on what
 * a client sent and a client cannot predict which keys collide. A round is one full 64-bit
 * multiplication, in the manner of wyhash.
 */
public final class Digest {
  private static final long HIGH_BYTES = 0xff00_ff00_ff00_ff00L;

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
    return text.length() < 8 ? ofShort(soFar, text) : ofLong(soFar, text);
  }

  private long ofShort(long soFar, String text) {
    long word = 0;
    int seen = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      word = word << 8 | c;
      seen |= c;
    }
    return seen > 0xff ? ofWide(soFar, text) : of(word, start(soFar, text, text.length()));
  }

  /** Reads each character once, in the hope that all fit. The last two words may overlap. */
  private long ofLong(long soFar, String text) {
    int length = text.length();
    long digest = start(soFar, text, length);
    long seen = 0;
    for (int at = 0; ; at += 16) {
      int first = Math.min(at, length - 8);
      int second = Math.min(at + 8, length - 8);
      long a = four(text, first);
      long b = four(text, first + 4);
      long c = four(text, second);
      long d = four(text, second + 4);
      seen |= a | b | c | d;
      if (length - at <= 16) {
        return (seen & HIGH_BYTES) != 0
            ? ofWide(soFar, text)
            : of(lowBytes(a, b), lowBytes(c, d) ^ digest);
      }
      digest = round(lowBytes(a, b), lowBytes(c, d) ^ digest);
    }
  }

  private long ofWide(long soFar, String text) {
    int length = text.length();
    long digest = start(soFar, text, 2 * length);
    if (length < 4) {
      long word = 0;
      for (int i = 0; i < length; i++) {
        word = word << 16 | Character.reverseBytes(text.charAt(i));
      }
      return of(word, digest);
    }
    int at = 0;
    for (; length - at > 8; at += 8) {
      digest = round(four(text, at), four(text, at + 4) ^ digest);
    }
    return of(four(text, Math.min(at, length - 4)), four(text, length - 4) ^ digest);
  }

  private long start(long soFar, String text, int bytes) {
    return round(soFar, (long) text.length() << 32 | bytes);
  }

  /** Four characters of 16 bits each. {@code getBytes} would allocate. */
  private static long four(String text, int from) {
    return text.charAt(from)
        | (long) text.charAt(from + 1) << 16
        | (long) text.charAt(from + 2) << 32
        | (long) text.charAt(from + 3) << 48;
  }

  /** The Latin-1 bytes of eight characters. */
  private static long lowBytes(long first, long second) {
    return lowBytes(first) | lowBytes(second) << 32;
  }

  private static long lowBytes(long four) {
    long pairs = (four | four >>> 8) & 0x0000_ffff_0000_ffffL;
    return (pairs | pairs >>> 16) & 0xffff_ffffL;
  }

  private long round(long first, long second) {
    long a = first ^ left;
    long b = second ^ right;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
