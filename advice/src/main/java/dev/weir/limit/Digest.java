package dev.weir.limit;

import static dev.weir.text.TextBytes.word;

import dev.weir.text.TextBytes;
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

  /** Continues the digest {@code soFar} with {@code text}. */
  public long of(long soFar, String text) {
    byte[] bytes = TextBytes.of(text);
    int length = bytes.length;
    long digest = round(soFar, (long) text.length() << 32 | length);
    if (length < 8) {
      long word = 0;
      for (byte each : bytes) {
        word = word << 8 | (each & 0xff);
      }
      return of(word, digest);
    }
    int at = 0;
    for (; length - at > 16; at += 16) {
      digest = round(word(bytes, at), word(bytes, at + 8) ^ digest);
    }
    // The last two words may overlap, which the length above tells apart.
    return of(word(bytes, Math.min(at, length - 8)), word(bytes, length - 8) ^ digest);
  }

  private long round(long first, long second) {
    long a = first ^ left;
    long b = second ^ right;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
