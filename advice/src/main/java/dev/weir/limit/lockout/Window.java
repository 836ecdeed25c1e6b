package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** So many failures in a sliding window start a wait, after which the count starts from zero. */
final class Window extends Tally {
  private static final long[] NONE = {};

  /** Pairs of a failure's time and the hash of its account, oldest first. */
  private long[] log = NONE;

  private int count;

  /** Counts a failure unless the key is waiting, and returns the wait that it starts, or zero. */
  long add(Rule rule, long at, long account) {
    if (wait != null) {
      return 0;
    } else if (count + 1 >= rule.free()) {
      forgetFailures(at, true);
      return rule.waitNanos();
    }
    if (log.length == 2 * count) {
      log = Arrays.copyOf(log, 2 * Math.min(Math.max(1, 2 * count), rule.free() - 1));
    }
    // A failure from another replica can arrive after later ones.
    int index = 2 * count++;
    for (; index > 0 && log[index - 2] - at > 0; index -= 2) {
      System.arraycopy(log, index - 2, log, index, 2);
    }
    log[index] = at;
    log[index + 1] = account;
    return 0;
  }

  /** The time of its newest failure, if that is later than {@code at}. */
  long latest(long at) {
    return count > 0 && log[2 * count - 2] - at > 0 ? log[2 * count - 2] : at;
  }

  /** For a window that refuses no one, and so need not know whose it is. */
  static Window addQuietly(@Nullable Window known, Rule rule, long now) {
    Window window = known != null ? known : new Window();
    long nanos = window.add(rule, now, Login.NO_ACCOUNT);
    if (nanos > 0) {
      window.wait = new Wait(Counter.BURST, null, null, now, nanos, null);
    }
    return window;
  }

  /** Clears one account's failures, and tells whether it had any. */
  boolean forgive(long upTo, long account) {
    int before = count;
    drop(upTo, false, account);
    return count < before;
  }

  @Override
  void age(Rule rule, long now) {
    super.age(rule, now);
    drop(now - rule.periodNanos(), true, 0);
  }

  @Override
  void forgetFailures(long upTo, boolean all) {
    if (all) {
      count = 0;
      log = NONE;
    }
    drop(upTo, true, 0);
  }

  private void drop(long upTo, boolean ofAnyAccount, long account) {
    if (count == 0 || upTo - log[0] < 0) {
      return;
    }
    int kept = 0;
    for (int i = 0; i < 2 * count; i += 2) {
      if (upTo - log[i] < 0 || !(ofAnyAccount || log[i + 1] == account)) {
        System.arraycopy(log, i, log, 2 * kept++, 2);
      }
    }
    count = kept;
  }

  @Override
  int failuresLeft(Rule rule, long now) {
    // A reload can put maxAttempts below the count, and one login must still get its verdict.
    return Math.max(1, rule.free() - count);
  }

  @Override
  int size() {
    return count;
  }

  @Override
  boolean isEmpty() {
    return count == 0;
  }

  static int weight(@Nullable Window window) {
    return window == null ? 0 : window.log.length;
  }
}
