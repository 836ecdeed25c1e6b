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

  private final Map<String, Integer> owed = new HashMap<>();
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
    final int free;
    final long longest;
    double strikes;
    long at;
    long until;

    Score(int free, long longest) {
      this.free = free;
      this.longest = longest;
    }

    void add(int more) {
      double faded = strikes > 0 ? Math.max(0, strikes - (double) (now - at) / longest) : strikes;
      strikes = Math.max(-100, Math.min(free + 4, faded + more));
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
    String guess = (familiar ? "at a place " : "") + address + "/" + name + "/" + password;
    boolean suspect = within(address, 7 * DAY);
    Score atAccount = score(account + (suspect ? " suspect" : " new"), max, 2 * HOUR);
    Score ofCaller = address.startsWith("10.") ? null : score(address, max + 1, 12 * HOUR);
    long others = Math.max(window(address).until, ofCaller == null ? 0 : ofCaller.until);
    long ofAccount = !familiar && (suspect || within(account, 30 * DAY)) ? atAccount.until : 0;
    others = Math.max(window(guess).until, familiar ? score(place, max, HOUR).until : others);
    if (Math.max(others, ofAccount) > now) {
      if (ofAccount > now && others <= now) {
        last.put(address, now);
      }
      return Math.max(others, ofAccount) - now;
    }
    String debt = "owed " + address + "/" + name;
    int strikesOwed = within(debt, 7 * DAY) ? owed.getOrDefault(debt, 0) : 0;
    if (right) {
      window(address).failures.removeIf(failure -> failure.account().equals(name));
      if (daily(place).until <= now) {
        scores.remove(place);
      }
      last.putAll(Map.of(place, now, account, now));
      owed.remove(debt);
      last.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      windows.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      boolean credit = credited.add(account + place.substring(name.length()) + "/" + now / DAY);
      if (ofCaller != null && (credit || strikesOwed > 0)) {
        ofCaller.add(-strikesOwed - (credit ? 1 : 0));
      }
      return 0;
    }
    boolean repeat = within(guess, 7 * DAY);
    last.put(guess, now);
    window(guess).fail(name);
    if (!repeat && familiar) {
      score(place, max, HOUR).add(1);
      if (daily(place).until <= now) {
        daily(place).fail(name);
      }
    } else if (!repeat) {
      window(address).fail(name);
      atAccount.add(1);
      last.putAll(Map.of(address, now, debt, now));
      owed.put(debt, strikesOwed == 0 ? 2 : strikesOwed + 1);
      if (ofCaller != null) {
        ofCaller.add(strikesOwed == 0 ? 2 : 1);
      }
    }
    return 0;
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

  private Score score(String key, int free, long longest) {
    return scores.computeIfAbsent(key, unused -> new Score(free, longest));
  }
}
