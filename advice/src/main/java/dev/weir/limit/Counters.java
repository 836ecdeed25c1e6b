package dev.weir.limit;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import java.util.ArrayList;
import java.util.List;

/** All counters of one lockout, each with the numbers of its rule. */
final class Counters {
  /** Wide enough for the honest devices of one network, narrow enough to end rotation. */
  private static final int FAMILY_FACTOR = 10;

  /** What a caller's first failure at an account costs: spraying is dearer than mistyping. */
  static final int FIRST_FAILURE_STRIKES = 2;

  /** So often can all of a caller's permits come back early, as in a stall of a few seconds. */
  private static final int HANG_UP_ROUNDS = 3;

  private static final int MOST_CREDIT = 100;
  private static final long DAY = DAYS.toNanos(1);
  private static final long WEEK = 7 * DAY;

  /** Longs for each entry's failures: a full default window for a caller, a few for the others. */
  private static final long LONGS_PER_CALLER = 20;

  private static final long LONGS_PER_OTHER = 4;

  /** However high maxAttempts is, it takes two thousand keys to push a count out that way. */
  private static final long LONGS_PER_ATTEMPT = 4096;

  private final Counts[] counts = new Counts[Counter.ALL.length];
  private final Clock clock;
  private final Digest digest;

  Counters(LockoutRule numbers, Clock clock, Digest digest, Listeners listeners) {
    this.clock = clock;
    this.digest = digest;
    for (Counter counter : Counter.ALL) {
      Rule rule = ruleOf(counter, numbers);
      counts[counter.index()] =
          new Counts(counter, rule, bounds(counter, rule, numbers), clock, digest, listeners);
    }
  }

  void setRule(LockoutRule numbers) {
    for (Counter counter : Counter.ALL) {
      Rule rule = ruleOf(counter, numbers);
      of(counter).setRule(rule, bounds(counter, rule, numbers));
    }
  }

  private static Rule ruleOf(Counter counter, LockoutRule numbers) {
    int attempts = numbers.maxAttempts();
    long window = numbers.windowNanos();
    long lockout = numbers.lockoutNanos();
    int first = FIRST_FAILURE_STRIKES;
    return switch (counter) {
      case BURST -> new SlidingWindow(attempts, window, lockout, 0);
      case FAMILY, PROXY -> new SlidingWindow(FAMILY_FACTOR * attempts, window, lockout, 0);
      case REPEAT -> new SlidingWindow(attempts, window, lockout, WEEK);
      case CALLER -> new Strikes(attempts + 1, first, MOST_CREDIT, lockout, HOURS.toNanos(12));
      case SITE ->
          new Strikes(
              FAMILY_FACTOR * (attempts + 1),
              first,
              FAMILY_FACTOR * MOST_CREDIT,
              lockout,
              HOURS.toNanos(12));
      case ACCOUNT_NEW, ACCOUNT_SUSPECT -> new Strikes(attempts, 1, 0, lockout, HOURS.toNanos(2));
      case PLACE -> new Strikes(attempts, 1, 0, lockout, HOURS.toNanos(1));
      case SUSPECT -> new Memo(1, WEEK);
      case OWED -> new Memo(2L * FAMILY_FACTOR * attempts, WEEK);
      case CREDITED -> new Memo(Long.MAX_VALUE, DAY);
      case FIRST_TRY -> new Memo(1, 0);
      case HANG_UPS -> new SlidingWindow(HANG_UP_ROUNDS * attempts, window, window, 0);
      case ABANDONED -> new Memo(Long.MAX_VALUE, DAY);
      case PLACE_TOTAL -> new SlidingWindow(FAMILY_FACTOR * attempts, DAY, DAY, 0);
    };
  }

  private static Table.Bounds bounds(Counter counter, Rule rule, LockoutRule numbers) {
    long perEntry = counter == Counter.BURST ? LONGS_PER_CALLER : LONGS_PER_OTHER;
    long longs = Math.max(perEntry * numbers.maxEntries(), LONGS_PER_ATTEMPT * rule.mostLeft());
    return new Table.Bounds(rule, numbers.maxEntries(), longs);
  }

  Counts of(Counter counter) {
    return counts[counter.index()];
  }

  Counts of(Key key) {
    return of(key.counter);
  }

  /** Forgets all that is counted against exactly this caller, group or account. */
  boolean forget(CallerId id, long upTo) {
    boolean endedWait = false;
    for (Counter counter : Counter.ALL) {
      if (counter == Counter.REPEAT || counter == Counter.PLACE || counter == Counter.PLACE_TOTAL) {
        endedWait |=
            of(counter)
                .forgetWaiting(
                    wait -> id.equals(wait.caller) || id.equals(CallerId.account(wait.account)),
                    upTo);
      } else if (counter.isAccount() == id.isAccount()) {
        Key key = Key.of(counter, id, 0, digest);
        key.hasSignedIn = id.isAccount();
        endedWait |= of(counter).forget(key, upTo);
      }
    }
    return endedWait;
  }

  /** The caller, and each group whose wait can refuse it. */
  static List<CallerId> withGroups(CallerId caller) {
    List<CallerId> ids = new ArrayList<>(List.of(caller));
    for (Group group : Group.values()) {
      CallerId id = caller.group(group);
      if (id != null && !ids.contains(id)) {
        ids.add(id);
      }
    }
    return ids;
  }

  void forgetAll(long upTo) {
    for (Counts each : counts) {
      each.forgetAll(upTo);
    }
  }

  void prune() {
    long now = clock.nanos();
    for (Counts each : counts) {
      each.prune(now);
    }
  }

  /** The entries of the fullest table that can refuse; each has the cap. */
  int size() {
    int most = 0;
    for (Counter counter : Counter.ALL) {
      most = counter.refuses() ? Math.max(most, of(counter).size()) : most;
    }
    return most;
  }
}
