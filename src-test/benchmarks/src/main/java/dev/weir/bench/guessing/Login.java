package dev.weir.bench.guessing;

import org.jspecify.annotations.Nullable;

/**
 * One simulated attempt. The address is text, and is never dialled.
 *
 * @param time seconds since the simulation began
 * @param attacker null for a user's own attempt, right or mistaken
 */
record Login(
    double time,
    String address,
    String account,
    String password,
    boolean right,
    @Nullable Attacker attacker) {
  static final int MINUTE = 60;
  static final int HOUR = 60 * MINUTE;
  static final int DAY = 24 * HOUR;

  Login with(String otherPassword) {
    return new Login(time, address, account, otherPassword, right, attacker);
  }
}
