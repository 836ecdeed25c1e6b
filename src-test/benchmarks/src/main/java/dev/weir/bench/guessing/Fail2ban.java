package dev.weir.bench.guessing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model of the defaults in fail2ban's {@code config/jail.conf}. */
final class Fail2ban implements Defence {
  private static final int MAX_RETRY = 5;
  private static final int FIND_TIME = 10 * Login.MINUTE;
  private static final int BAN_TIME = 10 * Login.MINUTE;

  private final Map<String, Address> addresses = new HashMap<>();
  private final int growth;

  private static final class Address {
    final List<Double> failures = new ArrayList<>();
    double bannedUntil;
    double nextBan = BAN_TIME;
  }

  /**
   * @param increment whether {@code bantime.increment} is set, which doubles each further ban
   */
  Fail2ban(boolean increment) {
    growth = increment ? 2 : 1;
  }

  @Override
  public boolean admits(Login login) {
    Address address = addresses.computeIfAbsent(login.address(), key -> new Address());
    if (login.time() < address.bannedUntil) {
      return false;
    }
    if (!login.right()) {
      address.failures.removeIf(time -> login.time() - time >= FIND_TIME);
      address.failures.add(login.time());
      if (address.failures.size() == MAX_RETRY) {
        address.failures.clear();
        address.bannedUntil = login.time() + address.nextBan;
        address.nextBan *= growth;
      }
    }
    return true;
  }
}
