package dev.weir.limit.lockout;

/** What is counted at one familiar place of one account. The {@link AccountRow} lists the place. */
final class PlaceRow extends SourceRow {
  /** The hash of the exact name. */
  long account;

  PlaceRow(RowTable<PlaceRow> table) {
    super(table);
  }

  @Override
  int age(Rules rules, long now) {
    weight = 0;
    return ageFailures(rules.place, rules, now);
  }
}
