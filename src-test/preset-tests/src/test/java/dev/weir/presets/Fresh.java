package dev.weir.presets;

import java.util.concurrent.atomic.AtomicInteger;

/** Values that no test has used. Weir remembers accounts, and counts a repeated guess once. */
public final class Fresh {
  private static final AtomicInteger USERS = new AtomicInteger();
  private static final AtomicInteger GUESSES = new AtomicInteger();

  private Fresh() {}

  /** A user whom every stock application knows. */
  public static String user() {
    return "user" + USERS.incrementAndGet();
  }

  public static String guess() {
    return "guess-" + GUESSES.incrementAndGet();
  }
}
