package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.limit.Claim;
import dev.weir.limit.Verdict;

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
  private boolean judged;
  private boolean wrongInside;
  private boolean rightInside;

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

  /** Whether the gate that began it gives a verdict of its own. */
  public boolean isJudged() {
    return judged;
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
    wrongInside = false;
    rightInside = false;
  }

  /** Returns true the first time only. */
  boolean close() {
    if (!lingers) {
      return closeUnshared();
    }
    synchronized (this) {
      return closeUnshared();
    }
  }

  private boolean closeUnshared() {
    boolean wasOpen = open;
    open = false;
    return wasOpen;
  }

  synchronized void noteInside(Verdict verdict) {
    wrongInside |= verdict == Verdict.WRONG;
    rightInside |= verdict == Verdict.RIGHT;
  }

  /** The gate's own verdict or, if that is neutral, what the gates inside it found. */
  Verdict orInside(Verdict verdict) {
    if (verdict != Verdict.NEUTRAL) {
      return verdict;
    }
    return wrongInside ? Verdict.WRONG : rightInside ? Verdict.RIGHT : Verdict.NEUTRAL;
  }
}
