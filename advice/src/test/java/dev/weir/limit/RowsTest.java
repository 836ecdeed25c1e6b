package dev.weir.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
  /** In the largest, a slot no longer tells its own home. */
  @ParameterizedTest
  @ValueSource(ints = {2, 27, 4352, 70_000})
  void agreeWithAPlainMap(int capacity) {
    Random random = new Random(capacity);
    Rows rows = new Rows(capacity);
    Map<Long, Integer> known = new HashMap<>();
    int wrong = 0;
    for (int step = 0; step < 2000 + 6 * capacity; step++) {
      long key = Door.DIGEST.of(random.nextInt(2 * capacity), 0);
      Integer row = known.remove(key);
      wrong += rows.find(key) == (row == null ? Rows.NONE : row) ? 0 : 1;
      if (row != null) {
        rows.remove(row);
      } else if (known.size() < capacity) {
        known.put(key, rows.add(key));
      }
    }

    assertThat(wrong).isZero();
    assertThat(rows.size()).isEqualTo(known.size());
  }
}
