package dev.weir.bench.guessing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * A model of Microsoft's AD FS Extranet Smart Lockout, with Entra's memory of the last wrong
 * passwords and without Entra's undisclosed signals.
 */
final class SmartLockout implements Defence {
  private static final int THRESHOLD = 10;
  private static final int OBSERVATION_WINDOW = 30 * Login.MINUTE;
  private static final int FAMILIAR_ADDRESSES = 20;
  private static final int REMEMBERED_PASSWORDS = 3;

  private final Map<String, Account> accounts = new HashMap<>();

  private static final class Account {
    final Deque<String> addresses = new ArrayDeque<>();
    final Deque<String> wrongPasswords = new ArrayDeque<>();
    final Failures familiar = new Failures();
    final Failures unknown = new Failures();
  }

  private static final class Failures {
    int count;
    double last;
  }

  @Override
  public boolean admits(Login login) {
    Account account = accounts.computeIfAbsent(login.account(), key -> new Account());
    Failures failures =
        account.addresses.contains(login.address()) ? account.familiar : account.unknown;
    if (failures.count >= THRESHOLD && login.time() < failures.last + OBSERVATION_WINDOW) {
      return false;
    }
    if (login.right()) {
      failures.count = 0;
      remember(account.addresses, login.address(), FAMILIAR_ADDRESSES);
    } else if (remember(account.wrongPasswords, login.password(), REMEMBERED_PASSWORDS)) {
      failures.count++;
      failures.last = login.time();
    }
    return true;
  }

  /** Returns whether the item is new. */
  private static boolean remember(Deque<String> recent, String item, int most) {
    if (recent.contains(item)) {
      return false;
    }
    if (recent.size() == most) {
      recent.removeFirst();
    }
    return recent.add(item);
  }
}
