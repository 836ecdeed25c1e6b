package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;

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

  static String bot(int number) {
    return "198.18." + (number >> 8) + "." + (number & 255);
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
