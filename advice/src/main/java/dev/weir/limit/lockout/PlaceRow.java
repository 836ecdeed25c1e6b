package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is counted at one familiar place of one account. The {@link AccountRow} lists the place. */
final class PlaceRow extends SourceRow {
  /** The hash of the exact name. */
  long account;

  /** The day's failures. They refuse no one, but can keep a right login from clearing strikes. */
  @Nullable Window daily;

  PlaceRow(RowTable<PlaceRow> table) {
    super(table);
  }

  @Override
  @Nullable Tally tally(Counter counter) {
    return strikes;
  }

  @Override
  int age(Rules rules, long now) {
    daily = Tally.aged(daily, rules.placeDaily, now);
    weight = Window.weight(daily);
    return Math.max(ageFailures(rules.place, rules, now), daily == null ? EMPTY : LOWEST);
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
    forEachRepeatWait(visitor);
  }

  @Override
  boolean forget(long upTo) {
    forget(daily, upTo);
    return super.forget(upTo);
  }
}
