package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model of Auth0's brute-force protection and suspicious IP throttling. No user is unblocked by
 * e-mail.
 */
final class Auth0 implements Defence {
  private static final int FAILURES_IN_A_ROW = 10;
  private static final int FAILURES_A_DAY = 100;

  private final Map<List<String>, Integer> streaks = new HashMap<>();
  private final LeakyBuckets throttle = new LeakyBuckets((double) Login.DAY / FAILURES_A_DAY);

  @Override
  public boolean admits(Login login) {
    List<String> accountAtAddress = List.of(login.account(), login.address());
    if (streaks.getOrDefault(accountAtAddress, 0) == FAILURES_IN_A_ROW
        || throttle.level(login) + 1 > FAILURES_A_DAY) {
      return false;
    }
    if (login.right()) {
      streaks.remove(accountAtAddress);
    } else {
      streaks.merge(accountAtAddress, 1, Integer::sum);
      throttle.pour(login);
    }
    return true;
  }
}
