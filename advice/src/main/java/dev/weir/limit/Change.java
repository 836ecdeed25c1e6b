package dev.weir.limit;

import dev.weir.caller.CallerId;

/**
 * Something that happened to a limit's counts, in a form that another copy of the limit can apply.
 *
 * @param at when it happened, by the limit's {@link Clock}
 * @param family whether it counts against a family of callers
 * @param label a failure's account, or a budget's key
 * @param amount a lockout's length in nanoseconds, or the calls spent
 */
public record Change(Kind kind, long at, CallerId caller, boolean family, long label, long amount) {
  /** What happened. */
  public enum Kind {
    FAILURE,
    /** A success cleared the failures that have its label. */
    RESET,
    LOCK,
    UNLOCK,
    CLEAR,
    /** Calls were spent in the window that opened {@code at}. */
    SPEND
  }

  static Change clear(long at) {
    return new Change(Kind.CLEAR, at, CallerId.UNKNOWN, false, 0, 0);
  }
}
