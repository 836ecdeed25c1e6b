package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.limit.Claim;
import dev.weir.limit.Verdict;
import org.jspecify.annotations.Nullable;

/** One try at a credential, from its gate to its verdict. A thread reuses its synchronous ones. */
public final class Attempt {
  static final long UNLABELLED = 0;

  /** The label of an account that could not be read. No success clears its failures. */
  static final long UNREADABLE = 1;

  final Caller caller = new Caller();
  final Claim claim;
  long account;

  /** Whether its verdicts count. They do not for an allowed caller or in a would-be lockout. */
  boolean counted;

  boolean exempt;

  private final boolean lingers;
  private boolean open;

  /** Whether the gate that began it gives a verdict of its own. */
  private boolean judged;

  private boolean endedNeutral;
  private boolean wrongInside;
  private boolean rightInside;

  /** The account for which a gate inside found a wrong credential, and none a right one. */
  private long wrongAccount;

  /** Whether {@link #account} came from a gate inside. */
  private boolean accountIsBorrowed;

  /** The asynchronous attempt inside this one that has taken over its slot. */
  private @Nullable Attempt successor;

  /**
   * @param lingers whether the verdict may come after the call has returned, on any thread
   */
  public Attempt(boolean lingers) {
    this.lingers = lingers;
    claim = new Claim(lingers);
  }

  public boolean lingers() {
    return lingers;
  }

  /** Whether it still awaits its first verdict. */
  public boolean isOpen() {
    if (!lingers) {
      return open;
    }
    synchronized (this) {
      return open;
    }
  }

  void open(boolean judged) {
    this.judged = judged;
    open = true;
    endedNeutral = false;
    wrongInside = false;
    rightInside = false;
    account = UNLABELLED;
    wrongAccount = UNLABELLED;
    accountIsBorrowed = false;
    successor = null;
  }

  /** An open attempt of the same caller and account. Its claim is yet to be aimed. */
  Attempt lingeringCopy() {
    Attempt copy = new Attempt(true);
    copy.open(true);
    copy.caller.copyFrom(caller);
    copy.exempt = exempt;
    copy.counted = counted;
    copy.account = account;
    return copy;
  }

  boolean hasCallerOf(Attempt other) {
    return caller.high() == other.caller.high() && caller.low() == other.caller.low();
  }

  /** From now on, its success clears nothing unless a report names the account. */
  void doubt() {
    account = UNREADABLE;
  }

  void borrow(long innerAccount) {
    if (account == UNLABELLED) {
      account = innerAccount;
      accountIsBorrowed = true;
    }
  }

  void handOver(Attempt inner) {
    successor = inner;
  }

  private synchronized boolean hasCounted() {
    return !open && !endedNeutral;
  }

  /** Takes the gate's verdict. Returns the one to record, or null if another came first. */
  @Nullable Verdict close(Verdict verdict) {
    if (!lingers) {
      return closeUnshared(verdict);
    }
    synchronized (this) {
      return closeUnshared(verdict);
    }
  }

  /** Takes a verdict that is announced apart from the check, and returns the one to record. */
  Verdict closeByReport(Verdict verdict, long reportedAccount) {
    relabel(reportedAccount);
    Verdict weighed = close(verdict);
    if (weighed == Verdict.WRONG) {
      // A gate inside found a guess, which a report excuses no more than the outer gate would.
      return weighed;
    }
    if (weighed == null && verdict == Verdict.RIGHT && account != UNLABELLED) {
      // The label of an attempt that is over says nothing of who has succeeded now.
      doubt();
    }
    relabel(reportedAccount);
    return verdict;
  }

  private void relabel(long reportedAccount) {
    if (reportedAccount != UNLABELLED) {
      account = reportedAccount;
      accountIsBorrowed = false;
    }
  }

  /** Takes the verdict of a gate inside. Returns it if it is to be recorded now, or else null. */
  @Nullable Verdict noteInside(Verdict verdict, long innerAccount) {
    if (!lingers) {
      return noteUnshared(verdict, innerAccount);
    }
    synchronized (this) {
      return noteUnshared(verdict, innerAccount);
    }
  }

  private @Nullable Verdict closeUnshared(Verdict verdict) {
    if (!open) {
      return null;
    }
    open = false;
    Verdict outcome = weigh(verdict);
    endedNeutral = outcome == Verdict.NEUTRAL;
    return outcome;
  }

  private Verdict weigh(Verdict own) {
    if (successor != null && successor.hasCounted() && !hasGuessBeside(successor.account)) {
      return Verdict.NEUTRAL;
    }
    // A token or another account's password must not excuse a guess at this account.
    boolean excused = own == Verdict.RIGHT && account == wrongAccount && !accountIsBorrowed;
    if (wrongAccount != UNLABELLED && !excused) {
      // A failure at two accounts is for neither of them to clear.
      boolean atTwo = own == Verdict.WRONG && !accountIsBorrowed && hasGuessBeside(account);
      account = atTwo ? UNREADABLE : wrongAccount;
      return Verdict.WRONG;
    }
    return own == Verdict.NEUTRAL ? foundInside() : own;
  }

  /** Whether a gate inside found a wrong credential for an account that may not be this one. */
  private boolean hasGuessBeside(long other) {
    return wrongAccount != UNLABELLED && (wrongAccount != other || other == UNREADABLE);
  }

  private @Nullable Verdict noteUnshared(Verdict verdict, long innerAccount) {
    if (verdict == Verdict.NEUTRAL) {
      return null;
    }
    if (accountIsBorrowed && innerAccount != UNLABELLED && innerAccount != account) {
      // The label is from another gate inside, and says nothing of whom this verdict is about.
      doubt();
    }
    if (endedNeutral) {
      // The outer gate gave up, on a time-out perhaps, but the credential was checked after all.
      endedNeutral = false;
      return verdict;
    }
    if (verdict == Verdict.WRONG && innerAccount != UNLABELLED) {
      wrongAccount =
          wrongAccount == UNLABELLED || wrongAccount == innerAccount ? innerAccount : UNREADABLE;
    } else if (verdict == Verdict.RIGHT
        && innerAccount == wrongAccount
        && innerAccount != UNREADABLE) {
      wrongAccount = UNLABELLED;
    }
    wrongInside |= verdict == Verdict.WRONG && innerAccount == UNLABELLED;
    rightInside |= verdict == Verdict.RIGHT;
    return judged ? null : closeUnshared(verdict);
  }

  private Verdict foundInside() {
    return wrongInside ? Verdict.WRONG : rightInside ? Verdict.RIGHT : Verdict.NEUTRAL;
  }
}
