package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Puts the users' logins into browsers. All of these shares are assumed. */
final class Browsers {
  /** Of the users: their client keeps no cookies. */
  private static final double WITHOUT_COOKIES = 0.1;

  /** Of the other users' sessions: a private window, or a borrowed device. */
  private static final double UNSEEN = 0.1;

  private static final int DEVICES_PER_USER = 2;

  /** Logins of one user that are closer than this are one session. */
  private static final int SESSION = 2 * Login.MINUTE;

  private final SplittableRandom random;
  private final Map<String, Boolean> keepsCookies = new HashMap<>();
  private final Map<String, Login> latest = new HashMap<>();

  private Browsers(long seed) {
    random = new SplittableRandom(seed);
  }

  /**
   * @param logins in order of time
   */
  static List<Login> addTo(List<Login> logins, long seed) {
    return logins.stream().map(new Browsers(seed)::inBrowser).toList();
  }

  private Login inBrowser(Login login) {
    String user = login.account();
    if (login.attacker() != null
        || login.password().equals(User.OLD_PASSWORD)
        || !keepsCookies.computeIfAbsent(user, key -> random.nextDouble() >= WITHOUT_COOKIES)) {
      return login;
    }
    Login before = latest.get(user);
    boolean goesOn = before != null && login.time() - before.time() < SESSION;
    Login placed = login.in(goesOn ? before.browser() : user + "/" + device());
    latest.put(user, placed);
    return placed;
  }

  private long device() {
    return random.nextDouble() < UNSEEN ? random.nextLong() : random.nextInt(DEVICES_PER_USER);
  }
}
