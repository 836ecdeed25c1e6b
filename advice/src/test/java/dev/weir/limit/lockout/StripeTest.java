package dev.weir.limit.lockout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StripeTest {
  private final RowTable<CallerRow> table = new Door(10, 100).lockout.tables.callers;
  private final Stripe stripe = new Stripe();

  @Test
  void ifAllRowsWereJustUsedTheFirstAfterTheSparedOneIsPicked() {
    List<Row> rows = List.of(add(0), add(1), add(3));
    rows.forEach(row -> stripe.setRank(stripe.slotOf(row.key), Row.LOWEST, false));
    for (Row row : rows) {
      stripe.use(stripe.slotOf(row.key));
      stripe.setRank(stripe.slotOf(row.key), Row.LOWEST, false);
    }

    assertThat(stripe.pick(rows.get(2), Row.LOWEST, Row.LOWEST)).isEqualTo(stripe.slotOf(0));
  }

  @Test
  void weighingTellsWhetherARowHasGrown() {
    Row row = add(1);
    int slot = stripe.slotOf(1);

    row.weight = 6;
    assertThat(stripe.weigh(slot)).isTrue();
    assertThat(stripe.weigh(slot)).isFalse();
    row.weight = 2;
    assertThat(stripe.weigh(slot)).isFalse();
    assertThat(stripe.weight).isEqualTo(2);
  }

  @Test
  void aRowIsCountedUnderItsPresentRankAlone() {
    add(1);
    add(2);

    stripe.setRank(stripe.slotOf(2), Row.WAITING, false);

    assertThat(stripe.count(Row.EMPTY, Row.EMPTY)).isOne();
    assertThat(stripe.count(Row.EMPTY, Row.WAITING)).isEqualTo(2);
  }

  @Test
  void theSpareRowIsKeptOnlyWhileLoginsKeepComing() {
    Row row = add(1);
    stripe.remove(stripe.slotOf(1));
    stripe.spare = row;

    stripe.shrink();
    assertThat(stripe.spare).isSameAs(row);
    stripe.shrink();
    assertThat(stripe.spare).isNull();
  }

  private Row add(long key) {
    Row row = new CallerRow(table);
    row.key = key;
    stripe.add(row);
    return row;
  }
}
