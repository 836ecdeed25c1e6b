package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The row of somewhere that logins come from. It has strikes, and its latest failures. */
abstract sealed class SourceRow extends Row permits CallerRow, PlaceRow {
  /** More than the stale phones and expired tokens of a large office. */
  private static final int MOST_FAILURES = 64;

  private static final int FAILURE_WEIGHT = 6;

  /** The recent logins that ended with no verdict, and did not count as wrong. */
  @Nullable Window hangUps;

  /** The head of a list of the latest failures. */
  @Nullable Failure newest;

  /**
   * For so long after the newest failure, none runs out and none has been repeated. Until then the
   * list need not be read, which would cost a refusal a miss of the cache for each failure.
   */
  private short unchangedMinutes;

  private byte failureCount;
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

  final @Nullable Failure findFailure(Predicate<Failure> wanted) {
    Failure failure = newest;
    while (failure != null && !wanted.test(failure)) {
      failure = failure.older;
    }
    return failure;
  }

  /** Makes it the newest, so that a failure which keeps coming is the last to be forgotten. */
  final void remember(Failure failure) {
    removeFailures(known -> known == failure, MOST_FAILURES - 1);
    failure.older = newest;
    newest = failure;
  }

  /** Tells whether that ended the wait of a repeat. */
  final boolean removeFailures(Predicate<Failure> unwanted) {
    return removeFailures(unwanted, MOST_FAILURES);
  }

  private boolean removeFailures(Predicate<Failure> unwanted, int mostKept) {
    boolean endedWait = false;
    Failure kept = null;
    failureCount = 0;
    unchangedMinutes = 0;
    for (Failure failure = newest; failure != null; failure = failure.older) {
      if (failureCount < mostKept && !unwanted.test(failure)) {
        kept = failure;
        failureCount++;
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
    boolean isUnchanged =
        newest == null
            || (unchangedMinutes > 0
                && now - newest.at < TimeUnit.MINUTES.toNanos(unchangedMinutes));
    boolean refusesRepeat = !isUnchanged && reviewFailures(rules, now);
    weight += newest == null ? 0 : FAILURE_WEIGHT * failureCount;
    int ofFailures = refusesRepeat ? WAITING : newest == null && hangUps == null ? EMPTY : LOWEST;
    return Math.max(rankOf(strikes, ofStrikes), ofFailures);
  }

  /** Ages each failure, adds its repeats to the weight, and tells whether any of those waits. */
  private boolean reviewFailures(Rules rules, long now) {
    removeFailures(known -> now - known.at >= known.lifetime());
    boolean waits = false;
    long unchanged = Rules.WEEK;
    long latest = newest == null ? now : newest.at;
    for (Failure failure = newest; failure != null; failure = failure.older) {
      failure.repeats = Tally.aged(failure.repeats, rules.burst, now);
      waits |= Tally.isWaiting(failure.repeats);
      weight += Window.weight(failure.repeats);
      unchanged =
          Math.min(
              unchanged, failure.repeats == null ? failure.at - latest + failure.lifetime() : 0);
    }
    unchangedMinutes = (short) TimeUnit.NANOSECONDS.toMinutes(Math.max(0, unchanged));
    return waits;
  }

  /** Whether one of its wrong credentials has been sent so often that it is refused. */
  final boolean refusesRepeat() {
    return unchangedMinutes == 0 && findFailure(any -> Tally.isWaiting(any.repeats)) != null;
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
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
