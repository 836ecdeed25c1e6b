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
  private boolean judged;
  private boolean endedNeutral;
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
    endedNeutral = false;
    wrongInside = false;
    rightInside = false;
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

  /** Takes the verdict of a gate inside. Returns it if it is to be recorded now, or else null. */
  @Nullable Verdict noteInside(Verdict verdict) {
    if (!lingers) {
      return noteUnshared(verdict);
    }
    synchronized (this) {
      return noteUnshared(verdict);
    }
  }

  private @Nullable Verdict closeUnshared(Verdict verdict) {
    if (!open) {
      return null;
    }
    open = false;
    Verdict outcome = verdict == Verdict.NEUTRAL ? foundInside() : verdict;
    endedNeutral = outcome == Verdict.NEUTRAL;
    return outcome;
  }

  private @Nullable Verdict noteUnshared(Verdict verdict) {
    if (verdict == Verdict.NEUTRAL) {
      return null;
    }
    if (endedNeutral) {
      // The outer gate gave up, on a time-out perhaps, but the credential was checked after all.
      endedNeutral = false;
      return verdict;
    }
    wrongInside |= verdict == Verdict.WRONG;
    rightInside |= verdict == Verdict.RIGHT;
    return judged ? null : closeUnshared(verdict);
  }

  private Verdict foundInside() {
    return wrongInside ? Verdict.WRONG : rightInside ? Verdict.RIGHT : Verdict.NEUTRAL;
  }
}
