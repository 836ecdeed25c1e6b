package dev.weir.bench.guessing;

import org.jspecify.annotations.Nullable;

/**
 * One simulated attempt. The address is text, and is never dialled.
 *
 * @param time seconds since the simulation began
 * @param attack null for a user's own attempt, right or mistaken
 */
record Login(
    double time,
    String address,
    String account,
    String password,
    boolean right,
    @Nullable Attack attack) {
  static final int MINUTE = 60;
  static final int HOUR = 60 * MINUTE;
  static final int DAY = 24 * HOUR;
}
