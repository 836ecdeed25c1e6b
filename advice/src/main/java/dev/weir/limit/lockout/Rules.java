package dev.weir.limit.lockout;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.weir.limit.Counter;

/** The numbers of all of a lockout's counters, which follow from the few that users set. */
public final class Rules {
  /** What a caller's first failure at an account costs: spraying is dearer than mistyping. */
  static final int FIRST_FAILURE_STRIKES = 2;

  static final long DAY = DAYS.toNanos(1);

  /** How long a caller stays suspect, and a wrong credential is remembered. */
  static final long WEEK = 7 * DAY;

  /** How long a network stays familiar, and the credit lasts that it earned. */
  static final long MONTH = 30 * DAY;

  /** How long a browser stays familiar. */
  static final long HALF_YEAR = 180 * DAY;

  /** Wide enough for the honest devices of one network, narrow enough to end rotation. */
  private static final int GROUP_FACTOR = 10;

  private static final int MOST_CREDIT = 100;

  /** So often can all of a caller's permits come back early, as in a stall of a few seconds. */
  private static final int HANG_UP_ROUNDS = 3;

  final int maxEntries;
  final Rule burst;
  final Rule family;
  final Rule caller;
  final Rule site;
  final Rule account;

  /** For new callers at an account with no familiar place. NIST SP 800-63B allows 100 guesses. */
  final Rule unseenAccount;

  final Rule place;

  /**
   * Once an account's places have had this many failures in a day, a right login neither clears a
   * place nor makes a new one. Or a verdict that is falsely right would buy guesses without end.
   */
  final int dailyFailures;

  final Rule hangUps;

  public Rules(int maxAttempts, long windowNanos, long lockoutNanos, int maxEntries) {
    this.maxEntries = maxEntries;
    burst = new Rule(maxAttempts, windowNanos, lockoutNanos);
    family = new Rule(GROUP_FACTOR * maxAttempts, windowNanos, lockoutNanos);
    caller = ofCallers(1, maxAttempts, lockoutNanos);
    site = ofCallers(GROUP_FACTOR, maxAttempts, lockoutNanos);
    account = new Rule(maxAttempts, HOURS.toNanos(2), lockoutNanos);
    unseenAccount = new Rule(GROUP_FACTOR * maxAttempts, lockoutNanos, lockoutNanos);
    place = new Rule(maxAttempts, HOURS.toNanos(1), lockoutNanos);
    dailyFailures = GROUP_FACTOR * maxAttempts;
    hangUps = new Rule(HANG_UP_ROUNDS * maxAttempts, windowNanos, windowNanos);
  }

  private static Rule ofCallers(int count, int maxAttempts, long lockoutNanos) {
    int free = count * (maxAttempts + 1);
    return new Rule(
        free, HOURS.toNanos(12), lockoutNanos, FIRST_FAILURE_STRIKES, count * MOST_CREDIT);
  }

  Rule of(Counter counter, Row row) {
    return switch (counter) {
      case BURST, REPEAT -> burst;
      case FAMILY, PROXY -> family;
      case CALLER, SUSPECT, OWED -> caller;
      case SITE -> site;
      case ACCOUNT_NEW -> row instanceof AccountRow it && it.hasPlaces() ? account : unseenAccount;
      case ACCOUNT_SUSPECT, CODE, PASSWORD -> account;
      case PLACE -> place;
    };
  }
}
