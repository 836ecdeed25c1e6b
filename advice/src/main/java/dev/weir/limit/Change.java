package dev.weir.limit;

import dev.weir.caller.CallerId;

/**
 * Something that happened to a limit's counts, in a form that another copy of the limit can apply.
 *
 * @param at when it happened, by the limit's {@link Clock}
 * @param counter which of a lockout's counters; {@link Counter#BURST} where that says nothing
 * @param label an account's hash, a familiar place, or a budget's key
 * @param amount a lockout's length in nanoseconds, a counter's level, a place's marks, or the calls
 *     spent
 * @param text what the watchlist shows of it; empty for any other change
 */
public record Change(
    Kind kind, long at, Counter counter, CallerId caller, long label, long amount, String text) {
  public Change(Kind kind, long at, Counter counter, CallerId caller, long label, long amount) {
    this(kind, at, counter, caller, label, amount, "");
  }

  /** What happened. */
  public enum Kind {
    FAILURE,
    /** A success cleared the failures that have its label. */
    RESET,
    LOCK,
    UNLOCK,
    CLEAR,
    /** Calls were spent in the window that opened {@code at}. */
    SPEND,
    /** A counter stands at least at this level. */
    RAISE,
    /** A counter stands at this level, unless something later is known. */
    SET,
    /** The account that is its caller signed in from the place that is its label. */
    VISIT,
    /** The account that is its caller has lost the places that it visited until then. */
    FORGET,
    /** The range that starts at its caller, with its label as prefix, is blocked for so long. */
    BLOCK,
    /** An operator made its caller a familiar place of the account in its text. */
    TRUST,
    /** Its caller made a suspect login. Its text has the limit, the scope and the account. */
    SUSPECT_LOGIN;

    public boolean isOfWatchlist() {
      return compareTo(BLOCK) >= 0;
    }
  }

  public static Change clear(long at) {
    return new Change(Kind.CLEAR, at, Counter.BURST, CallerId.UNKNOWN, 0, 0);
  }

  public static Change forget(long account, long at) {
    return new Change(Kind.FORGET, at, Counter.PLACE, CallerId.account(account), 0, 0);
  }

  /**
   * Whether the state file keeps it. An address's credit is listed as SET, its strikes as RAISE.
   */
  public boolean outlivesRestart() {
    boolean ofAddress = counter == Counter.CALLER || counter == Counter.SITE;
    return kind.isOfWatchlist()
        || kind == Kind.VISIT
        || kind == Kind.FORGET
        || (kind == Kind.SET && ofAddress);
  }

  /** Whether it gives a counter's whole state, so that only the latest need be kept. */
  public boolean isLevel() {
    return kind == Kind.RAISE || kind == Kind.SET;
  }
}
