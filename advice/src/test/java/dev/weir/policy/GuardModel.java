package dev.weir.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The guard in its plainest form: IPv4 callers, one login at a time, no cap, and time in seconds.
 * Its numbers are the defaults, but for {@code maxAttempts}.
 */
final class GuardModel {
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;
  private static final long WINDOW = 60;
  private static final long LOCKOUT = 300;

  private final int max;
  private final Map<String, Window> windows = new HashMap<>();
  private final Map<String, Score> scores = new HashMap<>();

  /** When each guess was last tried, each caller last suspect, and each place last visited. */
  private final Map<String, Long> last = new HashMap<>();

  private final Map<String, List<Map.Entry<String, Integer>>> owed = new HashMap<>();
  private final Set<String> credited = new HashSet<>();
  long now;

  GuardModel(int maxAttempts) {
    max = maxAttempts;
  }

  private final class Window {
    record Failure(long at, String account) {}

    final List<Failure> failures = new ArrayList<>();
    final int most;
    final long length;
    final long lockout;
    long until;

    Window(int most, long length, long lockout) {
      this.most = most;
      this.length = length;
      this.lockout = lockout;
    }

    void fail(String account) {
      failures.removeIf(failure -> now - failure.at() >= length);
      failures.add(new Failure(now, account));
      if (failures.size() >= most) {
        failures.clear();
        until = now + lockout;
      }
    }
  }

  private final class Score {
    double strikes;
    long at;
    long until;

    void add(int more, int free, long longest) {
      double faded = strikes > 0 ? Math.max(0, strikes - (double) (now - at) / longest) : strikes;
      int most = Math.rint(faded) >= free ? free + 4 : free;
      strikes = Math.max(-100, Math.min(most, faded + more));
      at = now;
      double over = Math.rint(strikes) - free;
      if (over < 0) {
        until = 0;
      } else if (more > 0) {
        until = now + (long) Math.min(LOCKOUT * Math.pow(4, over), longest);
      }
    }
  }

  /** Returns the seconds of the refusal, or zero. */
  long login(String address, String name, String password, boolean right) {
    String account = name.strip().toLowerCase(Locale.ROOT);
    String place = name + "@" + address.substring(0, address.lastIndexOf('.'));
    boolean familiar = within(place, 30 * DAY);
    String guess = (familiar ? place : address + "/" + name) + "/" + password;
    Score ofCaller = score(address);
    if (ofCaller.strikes < 0 && now - ofCaller.at >= 30 * DAY) {
      ofCaller.strikes = 0;
    }
    boolean suspect = within(address, 7 * DAY) && ofCaller.strikes >= 0;
    Score atAccount = score(account + (suspect ? " suspect" : " new"));
    long others = Math.max(window(address).until, address.startsWith("10.") ? 0 : ofCaller.until);
    others = Math.max(window(guess).until, familiar ? score(place).until : others);
    long ofAccount = familiar ? 0 : atAccount.until;
    long ofPassword = familiar ? 0 : score(password).until;
    long until = Math.max(others, Math.max(ofAccount, ofPassword));
    if (until > now) {
      if (ofAccount > others && ofAccount >= ofPassword) {
        last.put(address, now);
      }
      return until - now;
    }
    String debt = "owed " + address + "/" + name;
    int strikesOwed = owed.getOrDefault(debt, List.of()).stream().mapToInt(this::stillOwed).sum();
    if (right) {
      window(address).failures.removeIf(failure -> failure.account().equals(name));
      if (daily(place).until <= now) {
        scores.remove(place);
      }
      Score fromNew = score(account + " new");
      if (!within(account, 30 * DAY) && now - fromNew.at >= fromNew.strikes * LOCKOUT) {
        fromNew.strikes = 0;
      }
      last.putAll(Map.of(place, now, account, now));
      owed.remove(debt);
      last.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      windows.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      boolean credit = credited.add(account + place.substring(name.length()) + "/" + now / DAY);
      if (credit || strikesOwed > 0) {
        ofCaller.add(-strikesOwed - (credit ? 1 : 0), max + 1, 12 * HOUR);
      }
      return 0;
    }
    boolean repeat = within(guess, 7 * DAY);
    last.put(guess, now);
    window(guess).fail(name);
    if (!repeat && familiar) {
      score(place).add(1, max, HOUR);
      if (daily(place).until <= now) {
        daily(place).fail(name);
      }
    } else if (!repeat) {
      boolean known = within(account, 30 * DAY);
      atAccount.add(1, known || suspect ? max : 10 * max, known || suspect ? 2 * HOUR : LOCKOUT);
      if (known) {
        score(password).add(1, max, 2 * HOUR);
      }
      last.put(address, now);
      List<Map.Entry<String, Integer>> debts = owed.computeIfAbsent(debt, it -> new ArrayList<>());
      debts.removeIf(earlier -> earlier.getKey().equals(guess));
      debts.add(Map.entry(guess, strikesOwed == 0 ? 2 : 1));
      ofCaller.add(strikesOwed == 0 ? 2 : 1, max + 1, 12 * HOUR);
      if (ofCaller.strikes >= 0) {
        window(address).fail(name);
      }
    }
    return 0;
  }

  private int stillOwed(Map.Entry<String, Integer> debt) {
    return within(debt.getKey(), 7 * DAY) ? debt.getValue() : 0;
  }

  private boolean within(String key, long seconds) {
    return last.containsKey(key) && now - last.get(key) < seconds;
  }

  private Window window(String key) {
    return windows.computeIfAbsent(key, unused -> new Window(max, WINDOW, LOCKOUT));
  }

  private Window daily(String place) {
    return windows.computeIfAbsent("daily " + place, unused -> new Window(10 * max, DAY, DAY));
  }

  private Score score(String key) {
    return scores.computeIfAbsent(key, unused -> new Score());
  }
}
