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

  /** Continues the digest {@code soFar} with {@code text}. */
  public long of(long soFar, String text) {
    int length = text.length();
    long digest = soFar;
    int at = 0;
    for (; at + 4 <= length; at += 4) {
      long word =
          text.charAt(at)
              | (long) text.charAt(at + 1) << 16
              | (long) text.charAt(at + 2) << 32
              | (long) text.charAt(at + 3) << 48;
      digest = round(word, digest);
    }
    long tail = length;
    for (; at < length; at++) {
      tail = tail << 16 | text.charAt(at);
    }
    return of(tail, digest + length);
  }

  private long round(long first, long second) {
    long a = first ^ left;
    long b = second ^ right;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
