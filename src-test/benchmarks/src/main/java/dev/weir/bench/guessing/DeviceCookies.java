package dev.weir.bench.guessing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A model of OWASP's "Slow Down Online Guessing Attacks with Device Cookies". A browser that has
 * signed in is locked by itself, and all other clients of the account together. The page leaves the
 * numbers open.
 */
final class DeviceCookies implements Defence {
  private static final int MOST_FAILURES = 10;
  private static final int PERIOD = Login.HOUR;

  private final Set<String> trusted = new HashSet<>();
  private final Map<String, Deque<Double>> failures = new HashMap<>();
  private final Map<String, Double> lockedUntil = new HashMap<>();

  @Override
  public boolean admits(Login login) {
    String device = login.account() + " in " + login.browser();
    String client = trusted.contains(device) ? device : login.account();
    if (login.time() < lockedUntil.getOrDefault(client, 0.0)) {
      return false;
    }
    if (!login.right()) {
      Deque<Double> recent = failures.computeIfAbsent(client, key -> new ArrayDeque<>());
      recent.removeIf(time -> time <= login.time() - PERIOD);
      recent.add(login.time());
      if (recent.size() >= MOST_FAILURES) {
        lockedUntil.put(client, login.time() + PERIOD);
      }
    } else if (login.browser() != null) {
      trusted.add(device);
    }
    return true;
  }
}
