package dev.weir.limit;

import dev.weir.caller.CallerId;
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

  /** Ages all but the subclass's window, which has been aged, and returns the row's rank. */
  final int ageBeside(@Nullable Window window, Rule ofStrikes, Rules rules, long now) {
    weight = window == null ? 0 : window.weight();
    if (strikes == null && hangUps == null && newest == null) {
      return window == null ? EMPTY : LOWEST + Tally.rank(window, rules.burst);
    }
    strikes = Tally.aged(strikes, ofStrikes, now);
    hangUps = Tally.aged(hangUps, rules.hangUps, now);
    removeFailures(known -> now - known.at >= (known.abandoned ? Rules.DAY : Rules.WEEK));
    boolean waiting = Tally.isWaiting(strikes);
    for (Failure failure = newest; failure != null; failure = failure.older) {
      failure.repeats = Tally.aged(failure.repeats, rules.burst, now);
      waiting |= Tally.isWaiting(failure.repeats);
      weight += FAILURE_WEIGHT + (failure.repeats == null ? 0 : failure.repeats.weight());
    }
    if (window == null && strikes == null && hangUps == null && newest == null) {
      return EMPTY;
    }
    int nearness = Math.max(Tally.rank(window, rules.burst), Tally.rank(strikes, ofStrikes));
    return waiting ? WAITING : LOWEST + nearness;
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
