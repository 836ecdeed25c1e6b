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
  private final Map<String, Integer> failuresOfDay = new HashMap<>();
  private final Map<String, List<String>> accountsOfPassword = new HashMap<>();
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
      add(more, free, longest, 100);
    }

    void add(int more, int free, long longest, int mostCredit) {
      double faded = strikes > 0 ? Math.max(0, strikes - (double) (now - at) / longest) : strikes;
      int most = Math.rint(faded) >= free ? free + 4 : free;
      strikes = Math.max(-mostCredit, Math.min(most, faded + more));
      at = now;
      double over = Math.rint(strikes) - free;
      if (over < 0) {
        until = 0;
      } else if (more > 0) {
        until = now + (long) Math.min(LOCKOUT * Math.pow(4, over), longest);
      }
    }
  }

  /**
   * Returns the seconds of the refusal, or zero.
   *
   * @param browser empty for none
   */
  long login(String address, String name, String password, String browser, boolean right) {
    Try login = new Try(address, name, password, browser);
    long wait = login.refusal();
    if (wait == 0 && right) {
      login.succeed();
    } else if (wait == 0) {
      login.fail();
    }
    return wait;
  }

  private final class Try {
    final String address;
    final String name;
    final String password;
    final String browser;
    final String account;
    final String network;
    final boolean inBrowser;
    final boolean familiar;
    final String place;
    final boolean known;
    final boolean isPublic;
    final String day;
    final boolean failedTooOften;
    final String guess;
    final Score ofCaller;
    final Score ofNetwork;
    final boolean suspect;
    final Score atAccount;
    final String debt;
    final int strikesOwed;

    Try(String address, String name, String password, String browser) {
      this.address = address;
      this.name = name;
      this.password = password;
      this.browser = browser;
      account = name.strip().toLowerCase(Locale.ROOT);
      network = address.substring(0, address.lastIndexOf('.'));
      inBrowser = within(name + "@" + browser, 180 * DAY);
      familiar = inBrowser || within(name + "@" + network, 30 * DAY);
      place = name + "@" + (inBrowser ? browser : network);
      known = within(account, 30 * DAY) || within("browser of " + account, 180 * DAY);
      isPublic = !address.startsWith("10.");
      day = account + "/" + now / DAY;
      failedTooOften = failuresOfDay.getOrDefault(day, 0) >= 10 * max;
      guess = (familiar ? place : address + "/" + name) + "/" + password;
      ofCaller = score(address);
      ofNetwork = score(network);
      for (Score each : List.of(ofCaller, ofNetwork)) {
        if (each.strikes < 0 && now - each.at >= 30 * DAY) {
          each.strikes = 0;
        }
      }
      suspect = within(address, 7 * DAY) && ofCaller.strikes >= 0;
      atAccount = score(account + (suspect ? " suspect" : " new"));
      debt = "owed " + address + "/" + name;
      strikesOwed =
          owed.getOrDefault(debt, List.of()).stream().mapToInt(GuardModel.this::stillOwed).sum();
    }

    long refusal() {
      long others =
          Math.max(window(address).until, isPublic ? Math.max(ofCaller.until, ofNetwork.until) : 0);
      others = Math.max(window(guess).until, familiar ? score(place).until : others);
      long ofAccount = familiar ? 0 : atAccount.until;
      if (ofAccount > now) {
        last.put(address, now);
        // Its next try is a suspect's.
        ofAccount =
            ofCaller.strikes < 0 ? ofAccount : Math.max(now + 1, score(account + " suspect").until);
      }
      long ofPassword = familiar ? 0 : score(password).until;
      long until = Math.max(others, Math.max(ofAccount, ofPassword));
      return Math.max(0, until - now);
    }

    void succeed() {
      window(address).failures.removeIf(failure -> failure.account().equals(name));
      if (familiar && !failedTooOften) {
        scores.remove(place);
      }
      Score fromNew = score(account + " new");
      if (!known && now - fromNew.at >= fromNew.strikes * LOCKOUT) {
        fromNew.strikes = 0;
      }
      boolean hasNetwork = !failedTooOften || within(name + "@" + network, 30 * DAY);
      if (hasNetwork) {
        last.putAll(Map.of(name + "@" + network, now, account, now));
      }
      if (!browser.isEmpty() && (inBrowser || !failedTooOften)) {
        last.putAll(Map.of(name + "@" + browser, now, "browser of " + account, now));
      }
      owed.remove(debt);
      last.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      windows.keySet().removeIf(key -> key.startsWith(address + "/" + name + "/"));
      boolean credit = hasNetwork && credited.add(network + "/" + day);
      if (credit || strikesOwed > 0) {
        ofCaller.add(-strikesOwed - (credit ? 1 : 0), max + 1, 12 * HOUR);
        ofNetwork.add(-strikesOwed - (credit ? 1 : 0), 10 * (max + 1), 12 * HOUR, 1000);
      }
    }

    void fail() {
      boolean repeat = within(guess, 7 * DAY);
      last.put(guess, now);
      window(guess).fail(name);
      if (!repeat && familiar) {
        score(place).add(1, max, HOUR);
        failuresOfDay.merge(day, 1, Integer::sum);
      } else if (!repeat) {
        atAccount.add(1, known || suspect ? max : 10 * max, known || suspect ? 2 * HOUR : LOCKOUT);
        if (known) {
          strikePassword(password, account);
        }
        last.put(address, now);
        List<Map.Entry<String, Integer>> debts =
            owed.computeIfAbsent(debt, it -> new ArrayList<>());
        debts.removeIf(earlier -> earlier.getKey().equals(guess));
        debts.add(Map.entry(guess, strikesOwed == 0 ? 2 : 1));
        ofCaller.add(strikesOwed == 0 ? 2 : 1, max + 1, 12 * HOUR);
        ofNetwork.add(strikesOwed == 0 ? 2 : 1, 10 * (max + 1), 12 * HOUR, 1000);
        if (ofCaller.strikes >= 0) {
          window(address).fail(name);
        }
      }
    }
  }

  private void strikePassword(String password, String account) {
    Score score = score(password);
    List<String> accounts = accountsOfPassword.computeIfAbsent(password, it -> new ArrayList<>());
    if (now - score.at >= score.strikes * 2 * HOUR) {
      accounts.clear();
    }
    if (!accounts.subList(0, Math.min(max, accounts.size())).contains(account)) {
      accounts.add(0, account);
      score.add(1, max, 2 * HOUR);
    }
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

  private Score score(String key) {
    return scores.computeIfAbsent(key, unused -> new Score());
  }
}
