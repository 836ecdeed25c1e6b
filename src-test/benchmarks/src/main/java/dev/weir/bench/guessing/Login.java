package dev.weir.bench.guessing;

import org.jspecify.annotations.Nullable;

/**
 * One simulated attempt. The address is text, and is never dialled.
 *
 * @param time seconds since the simulation began
 * @param attacker null for a user's own attempt, right or mistaken
 * @param browser null unless it is sent by one that keeps cookies
 */
record Login(
    double time,
    String address,
    String account,
    String password,
    boolean right,
    @Nullable Attacker attacker,
    @Nullable String browser) {
  static final int MINUTE = 60;
  static final int HOUR = 60 * MINUTE;
  static final int DAY = 24 * HOUR;

  Login(
      double time,
      String address,
      String account,
      String password,
      boolean right,
      @Nullable Attacker attacker) {
    this(time, address, account, password, right, attacker, null);
  }

  Login in(@Nullable String otherBrowser) {
    return new Login(time, address, account, password, right, attacker, otherBrowser);
  }

  Login with(String otherPassword) {
    return new Login(time, address, account, otherPassword, right, attacker, browser);
  }
}
