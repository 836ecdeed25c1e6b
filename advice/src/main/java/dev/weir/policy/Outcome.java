package dev.weir.policy;

import static dev.weir.limit.lockout.Login.NO_ACCOUNT;
import static dev.weir.limit.lockout.Login.UNREADABLE_ACCOUNT;

import dev.weir.limit.lockout.Verdict;

/**
 * Reduces the verdicts of one attempt's gates and reports to the one that counts.
 *
 * <p>A wrong credential for an account stands unless that same account is later found right.
 * Otherwise the last verdict counts or, if that is neutral, a wrong one before a right one. The
 * result is about an account only if the verdicts that decide it agree on one.
 */
final class Outcome {
  private long account;
  private boolean wrongForAccount;
  private boolean wrongForNoAccount;
  private boolean right;
  private boolean lastRight;

  void clear() {
    account = NO_ACCOUNT;
    wrongForAccount = false;
    wrongForNoAccount = false;
    right = false;
    lastRight = false;
  }

  void add(long about, Verdict verdict) {
    lastRight = verdict == Verdict.RIGHT;
    right |= lastRight;
    long agreed = account == NO_ACCOUNT || account == about ? about : UNREADABLE_ACCOUNT;
    if (about == NO_ACCOUNT) {
      wrongForNoAccount |= verdict == Verdict.WRONG;
    } else if (!wrongForAccount) {
      account = verdict == Verdict.NEUTRAL ? agreed : about;
      wrongForAccount = verdict == Verdict.WRONG;
    } else if (verdict == Verdict.WRONG) {
      account = agreed;
    } else if (lastRight && agreed != UNREADABLE_ACCOUNT) {
      wrongForAccount = false;
    }
  }

  Verdict verdict() {
    if (wrongForAccount || (wrongForNoAccount && !lastRight)) {
      return Verdict.WRONG;
    }
    return right ? Verdict.RIGHT : Verdict.NEUTRAL;
  }

  /**
   * @param claimed the account that the attempt began with
   */
  long account(long claimed) {
    return account == NO_ACCOUNT ? claimed : account;
  }
}
