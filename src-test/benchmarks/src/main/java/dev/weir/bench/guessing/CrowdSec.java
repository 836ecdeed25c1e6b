package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.Map;

/**
 * A model of the scenarios {@code ssh-bf} and {@code ssh-slow-bf} in CrowdSec's hub, with the
 * default ban and without the shared block list.
 */
final class CrowdSec implements Defence {
  private static final int BAN = 4 * Login.HOUR;

  private final LeakyBuckets fast = new LeakyBuckets(10);
  private final LeakyBuckets slow = new LeakyBuckets(Login.MINUTE);
  private final Map<String, Double> bannedUntil = new HashMap<>();

  @Override
  public boolean admits(Login login) {
    if (login.time() < bannedUntil.getOrDefault(login.address(), 0.0)) {
      return false;
    }
    if (!login.right()) {
      fast.pour(login);
      slow.pour(login);
      if (fast.level(login) > 5 || slow.level(login) > 10) {
        bannedUntil.put(login.address(), login.time() + BAN);
      }
    }
    return true;
  }
}
