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

  /** How long a place stays familiar, and the credit lasts that it earned. */
  static final long MONTH = 30 * DAY;

  /** Wide enough for the honest devices of one network, narrow enough to end rotation. */
  private static final int GROUP_FACTOR = 10;

  private static final int MOST_CREDIT = 100;

  /** So often can all of a caller's permits come back early, as in a stall of a few seconds. */
  private static final int HANG_UP_ROUNDS = 3;

  final int maxEntries;
  final Rule burst;
  final Rule family;
  final Rule caller;
  final Rule prefix48;
  final Rule account;

  /** For new callers at an account with no familiar place. NIST SP 800-63B allows 100 guesses. */
  final Rule unseenAccount;

  final Rule place;

  /** Once a place has used up a day's failures, a right login no longer clears its strikes. */
  final Rule placeDaily;

  final Rule hangUps;

  public Rules(int maxAttempts, long windowNanos, long lockoutNanos, int maxEntries) {
    this.maxEntries = maxEntries;
    burst = new Rule(maxAttempts, windowNanos, lockoutNanos);
    family = new Rule(GROUP_FACTOR * maxAttempts, windowNanos, lockoutNanos);
    caller = ofCallers(1, maxAttempts, lockoutNanos);
    prefix48 = ofCallers(GROUP_FACTOR, maxAttempts, lockoutNanos);
    account = new Rule(maxAttempts, HOURS.toNanos(2), lockoutNanos);
    unseenAccount = new Rule(GROUP_FACTOR * maxAttempts, lockoutNanos, lockoutNanos);
    place = new Rule(maxAttempts, HOURS.toNanos(1), lockoutNanos);
    placeDaily = new Rule(GROUP_FACTOR * maxAttempts, DAY, DAY);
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
      case SITE -> prefix48;
      case ACCOUNT_NEW -> row instanceof AccountRow it && it.hasPlaces() ? account : unseenAccount;
      case ACCOUNT_SUSPECT, CODE, PASSWORD -> account;
      case PLACE -> place;
    };
  }
}
