package dev.weir.agent;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.SplittableRandom;

/** Unpredictable numbers without {@code SecureRandom}, which would fix the security providers. */
final class Secrets {
  private Secrets() {}

  static long next() {
    try (DataInputStream random = new DataInputStream(new FileInputStream("/dev/urandom"))) {
      return random.readLong();
    } catch (IOException noSuchDevice) {
      // The generator is seeded from both clocks; a remote client knows neither to the nanosecond.
      return new SplittableRandom().nextLong() ^ Runtime.getRuntime().freeMemory();
    }
  }
}
