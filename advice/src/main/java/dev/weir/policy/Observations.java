package dev.weir.policy;

import static dev.weir.limit.Login.NO_ACCOUNT;
import static dev.weir.limit.Login.UNREADABLE;

import dev.weir.limit.Verdict;
import java.util.Arrays;

/**
 * What the gates and reports of one attempt saw, in order: each an account's label and a verdict.
 * Two pure functions reduce them to the one verdict that counts, and the account that it is about.
 *
 * <p>A wrong credential for an account stands unless that same account is later found right.
 * Otherwise the last verdict counts or, if that is neutral, a wrong one before a right one. The
 * result is about an account only if the observations that decide it agree on one.
 */
@SuppressWarnings("EnumOrdinal") // Storing a reference would cost the collector's write barrier.
final class Observations {
  /** A call that names more accounts than this has them all as one that cannot be cleared. */
  private static final int MOST = 16;

  private static final Verdict[] VERDICTS = Verdict.values();

  /** Pairs of a label and a verdict's ordinal. */
  private long[] pairs = new long[4];

  private int size;

  void clear() {
    size = 0;
  }

  void add(long label, Verdict verdict) {
    long account = size < MOST ? label : UNREADABLE;
    for (int i = 0; i < size; i++) {
      // Only the latest of equal observations can matter.
      if (accountAt(i) == account && verdictAt(i) == verdict) {
        System.arraycopy(pairs, 2 * i + 2, pairs, 2 * i, 2 * (--size - i));
      }
    }
    if (2 * size == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * pairs.length);
    }
    pairs[2 * size] = account;
    pairs[2 * size + 1] = verdict.ordinal();
    size++;
  }

  Verdict verdict() {
    Verdict earlier = Verdict.NEUTRAL;
    for (int i = 0; i < size; i++) {
      if (isStandingGuess(i)) {
        return Verdict.WRONG;
      } else if (verdictAt(i) == Verdict.WRONG && accountAt(i) == NO_ACCOUNT) {
        earlier = Verdict.WRONG;
      } else if (verdictAt(i) == Verdict.RIGHT && earlier == Verdict.NEUTRAL) {
        earlier = Verdict.RIGHT;
      }
    }
    return size == 0 || verdictAt(size - 1) == Verdict.NEUTRAL ? earlier : verdictAt(size - 1);
  }

  /**
   * @param claimed the account that the attempt began with
   */
  long account(long claimed) {
    long guessedAt = NO_ACCOUNT;
    long named = claimed;
    for (int i = 0; i < size; i++) {
      guessedAt = isStandingGuess(i) ? agreed(guessedAt, accountAt(i)) : guessedAt;
      named = agreed(named, accountAt(i));
    }
    if (guessedAt != NO_ACCOUNT) {
      return guessedAt;
    }
    boolean lastDecides =
        size > 0 && verdictAt(size - 1) != Verdict.NEUTRAL && accountAt(size - 1) != NO_ACCOUNT;
    return lastDecides ? accountAt(size - 1) : named;
  }

  private boolean isStandingGuess(int index) {
    long account = accountAt(index);
    boolean stands = verdictAt(index) == Verdict.WRONG && account != NO_ACCOUNT;
    for (int later = index + 1; stands && account != UNREADABLE && later < size; later++) {
      stands = verdictAt(later) != Verdict.RIGHT || accountAt(later) != account;
    }
    return stands;
  }

  private static long agreed(long one, long other) {
    return one == NO_ACCOUNT || one == other ? other : other == NO_ACCOUNT ? one : UNREADABLE;
  }

  private long accountAt(int index) {
    return pairs[2 * index];
  }

  private Verdict verdictAt(int index) {
    return VERDICTS[(int) pairs[2 * index + 1]];
  }
}
