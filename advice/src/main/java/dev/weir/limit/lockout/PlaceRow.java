package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is counted at one familiar place of one account. The {@link AccountRow} lists the place. */
final class PlaceRow extends SourceRow {
  /** The hash of the exact name. */
  long account;

  PlaceRow(RowTable<PlaceRow> table) {
    super(table);
  }

  @Override
  @Nullable Tally tally(Counter counter) {
    return strikes;
  }

  @Override
  int age(Rules rules, long now) {
    weight = 0;
    return ageFailures(rules.place, rules, now);
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
    forEachRepeatWait(visitor);
  }
}
