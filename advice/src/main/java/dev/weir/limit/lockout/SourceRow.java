package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The row of somewhere that logins come from. It has strikes, and its latest failures. */
abstract sealed class SourceRow extends Row permits CallerRow, PlaceRow {
  /** More than the stale phones and expired tokens of a large office. */
  private static final int MOST_FAILURES = 64;

  private static final int FAILURE_WEIGHT = 6;

  @Nullable Strikes strikes;

  /** The recent logins that ended with no verdict, and did not count as wrong. */
  @Nullable Window hangUps;

  /** The head of a list of the latest failures. */
  @Nullable Failure newest;

  private long high;
  private long low;
  private @Nullable String origin;

  SourceRow(RowTable<?> table) {
    super(table);
  }

  /** A key is a digest, which does not tell whose it is. */
  final void setId(long high, long low, @Nullable String origin) {
    this.high = high;
    this.low = low;
    this.origin = origin;
  }

  @Override
  final CallerId id() {
    return new CallerId(high, low, origin);
  }

  @Override
  final Strikes strikes(Counter counter) {
    strikes = Objects.requireNonNullElseGet(strikes, Strikes::new);
    return strikes;
  }

  final @Nullable Failure findFailure(Predicate<Failure> wanted) {
    Failure failure = newest;
    while (failure != null && !wanted.test(failure)) {
      failure = failure.older;
    }
    return failure;
  }

  /** Makes it the newest, so that a failure which keeps coming is the last to be forgotten. */
  final void remember(Failure failure) {
    removeFailures(known -> known == failure);
    failure.older = newest;
    newest = failure;
  }

  /** Tells whether that ended the wait of a repeat. */
  final boolean removeFailures(Predicate<Failure> unwanted) {
    boolean endedWait = false;
    Failure kept = null;
    int count = 0;
    for (Failure failure = newest; failure != null; failure = failure.older) {
      if (count < MOST_FAILURES && !unwanted.test(failure)) {
        kept = failure;
        count++;
        continue;
      } else if (kept == null) {
        newest = failure.older;
      } else {
        kept.older = failure.older;
      }
      endedWait |= Tally.isWaiting(failure.repeats);
    }
    return endedWait;
  }

  /** Ages what this class holds, adds that to the weight, and returns its rank. */
  final int ageFailures(Rule ofStrikes, Rules rules, long now) {
    strikes = Tally.aged(strikes, ofStrikes, now);
    hangUps = Tally.aged(hangUps, rules.hangUps, now);
    if (newest != null) {
      removeFailures(known -> now - known.at >= (known.abandoned ? Rules.DAY : Rules.WEEK));
    }
    int rank =
        Math.max(rankOf(strikes, ofStrikes), newest == null && hangUps == null ? EMPTY : LOWEST);
    for (Failure failure = newest; failure != null; failure = failure.older) {
      failure.repeats = Tally.aged(failure.repeats, rules.burst, now);
      rank = Tally.isWaiting(failure.repeats) ? WAITING : rank;
      weight += FAILURE_WEIGHT + Window.weight(failure.repeats);
    }
    return rank;
  }

  final void forEachRepeatWait(Consumer<Wait> visitor) {
    for (Failure failure = newest; failure != null; failure = failure.older) {
      visitWait(failure.repeats, visitor);
    }
  }

  @Override
  boolean forget(long upTo) {
    forget(hangUps, upTo);
    boolean endedWait = removeFailures(known -> upTo - known.at >= 0);
    return forget(strikes, upTo) || endedWait;
  }

  /** A wrong credential that is no longer remembered counts as a guess when it comes again. */
  @Override
  final void shed() {
    newest = null;
  }
}
