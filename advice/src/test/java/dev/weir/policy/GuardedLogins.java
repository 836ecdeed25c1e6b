package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;

import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Short ways to make guarded logins at the default numbers. */
abstract class GuardedLogins {
  static final long HOUR_MS = 3_600_000;
  static final long DAY_MS = 24 * HOUR_MS;

  final Host host = new Host("");
  final LockoutLimit auth = host.auth();
  private int guesses;

  /** Each is in a /24 of its own. */
  static String bot(int number) {
    return "198." + (number >> 8 & 255 ^ 18) + "." + (number & 255) + "." + (1 + (number >> 16));
  }

  static long count(int times, IntPredicate happens) {
    return IntStream.range(0, times).filter(happens).count();
  }

  /** Returns how many were checked. */
  long guess(IntFunction<String> address, IntFunction<String> account, int times) {
    return count(times, i -> login(address.apply(i), account.apply(i), "guess" + guesses++) == 0);
  }

  long signIn(String address, String account) {
    return login(address, account, "right");
  }

  long login(String address, String account, String password) {
    return login(address, account, password, password.equals("right") ? RIGHT : WRONG);
  }

  long login(String address, String account, String password, Verdict verdict) {
    return Host.finish(auth, Host.guarded(auth, address, account, password, false), verdict);
  }

  long signIn(String address, String account, String browser) {
    return login(address, account, "right", browser);
  }

  long login(String address, String account, String password, String browser) {
    Attempt attempt = Host.guarded(auth, address, account, password, false);
    attempt.comesFrom(new Browser(browser, false));
    return Host.finish(auth, attempt, password.equals("right") ? RIGHT : WRONG);
  }

  /** Uses up the account's strikes from new callers, and then those from suspects. */
  void close(String account) {
    int first = 30_000 + guesses;
    guess(i -> bot(first + i % 20), i -> account, 40);
  }

  /** All begin before any ends. Returns how many were checked. */
  int allAtOnce(int count, IntFunction<Attempt> attempt, Verdict verdict) {
    Queue<Attempt> admitted = new ArrayDeque<>();
    for (int i = 0; i < count; i++) {
      begin(attempt.apply(i), admitted);
    }
    int checked = 0;
    for (; !admitted.isEmpty(); checked++) {
      Host.end(auth, admitted.remove(), verdict);
      if (admitted.isEmpty()) {
        host.pass(0);
      }
    }
    return checked;
  }

  /** Adds the attempt to {@code admitted}, now or in its turn, unless it is refused. */
  void begin(Attempt attempt, Queue<Attempt> admitted) {
    long wait = auth.begin(attempt, true);
    if (wait == 0) {
      admitted.add(attempt);
    } else if (wait == Lockout.BUSY) {
      auth.whenDecided(attempt, Runnable::run).thenApply(it -> it == 0 && admitted.add(attempt));
    }
  }
}
