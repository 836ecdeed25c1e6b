package dev.weir.policy;

import dev.weir.limit.Login;
import dev.weir.limit.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One try at a credential, from its first gate to its verdict. It ends when the last of its gates
 * does, or at a report.
 *
 * <p>A thread reuses an attempt that no other thread can reach. One that is shared is guarded by
 * its own lock.
 */
public final class Attempt {
  Login login = new Login();
  final Observations seen = new Observations();

  /** The label of the account that its first gate named. */
  long claimed;

  /** Whether its verdicts count. They do not for an allowed caller or in a would-be lockout. */
  boolean counted;

  /** The attempt around this one, which takes over its login once that is admitted. */
  @Nullable Attempt admittedFor;

  /** Whether its lease has run out once. */
  boolean wasAbandoned;

  /** Whether it was counted as wrong then, which a late verdict must not do again. */
  boolean hasFailed;

  /** Whether its first gate has a verdict of its own. */
  private boolean judges;

  private boolean endsLater;
  private boolean shared;
  private boolean open;
  private int gates;

  void reset(Terms terms) {
    seen.clear();
    claimed = Login.NO_ACCOUNT;
    admittedFor = null;
    judges = terms.judges();
    endsLater = terms.endsLater();
    shared = endsLater;
  }

  void open() {
    open = true;
    gates = 1;
  }

  /** Whether it still awaits its verdict. */
  public boolean isOpen() {
    if (!shared) {
      return open;
    }
    synchronized (this) {
      return open;
    }
  }

  /** Whether its verdict may come after its thread has gone on, which then must not reuse it. */
  public boolean isShared() {
    return shared;
  }

  /** The label for the verdict of the gate that described it. */
  public long claimed() {
    return claimed;
  }

  /** From now on, its success clears nothing unless a report names the account. */
  public void doubt() {
    claimed = Login.UNREADABLE;
  }

  public boolean hasCallerOf(Attempt other) {
    return login.caller().high() == other.login.caller().high()
        && login.caller().low() == other.login.caller().low();
  }

  /** A thread that starts many checks and goes on must not have them count as one. */
  boolean takesGate(Attempt inner) {
    return !inner.endsLater || endsLater || !shared;
  }

  /** False if it has ended meanwhile. */
  boolean addGate(Attempt inner) {
    if (open) {
      gates++;
      shared |= inner.endsLater;
      seen.add(inner.claimed, Verdict.NEUTRAL);
    }
    return open;
  }

  /** Takes a gate's verdict, and tells whether that ends the attempt. */
  boolean endGate(long label, Verdict verdict) {
    if (!open) {
      return false;
    }
    seen.add(label, verdict);
    // A first gate with no verdict of its own may go on to serve the whole request.
    return (--gates == 0 || (!judges && verdict != Verdict.NEUTRAL)) && close();
  }

  /** Tells whether it was open. */
  boolean close() {
    boolean wasOpen = open;
    open = false;
    return wasOpen;
  }
}
