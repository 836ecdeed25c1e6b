package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.Map;

/**
 * A model of the temporary lockout in the brute-force chapter of Keycloak's server guide, switched
 * on, with its default numbers.
 */
final class Keycloak implements Defence {
  private static final int MAX_FAILURES = 30;
  private static final int WAIT_INCREMENT = Login.MINUTE;
  private static final int MAX_WAIT = 15 * Login.MINUTE;
  private static final int RESET_TIME = 12 * Login.HOUR;
  private static final int QUICK_LOGIN = 1;
  private static final int QUICK_LOGIN_WAIT = Login.MINUTE;

  private final Map<String, Account> accounts = new HashMap<>();

  private static final class Account {
    int failures;
    double lastFailure = Double.NEGATIVE_INFINITY;
    double disabledUntil;

    void fail(double now) {
      double gap = now - lastFailure;
      failures = gap > RESET_TIME ? 1 : failures + 1;
      int wait = Math.min(WAIT_INCREMENT * (failures / MAX_FAILURES), MAX_WAIT);
      disabledUntil = now + (wait == 0 && gap < QUICK_LOGIN ? QUICK_LOGIN_WAIT : wait);
      lastFailure = now;
    }
  }

  @Override
  public boolean admits(Login login) {
    Account account = accounts.computeIfAbsent(login.account(), key -> new Account());
    if (login.time() < account.disabledUntil) {
      return false;
    }
    if (login.right()) {
      account.failures = 0;
    } else {
      account.fail(login.time());
    }
    return true;
  }
}
