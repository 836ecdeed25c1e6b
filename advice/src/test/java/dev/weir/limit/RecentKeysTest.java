package dev.weir.limit;

import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RecentKeysTest {
  @Test
  void aFullMapDropsTheKeyThatWasUsedLongestAgo() {
    Map<Integer, String> recent = RecentKeys.create();
    range(0, 1024).forEach(key -> recent.put(key, "old"));
    assertThat(recent.get(0)).isEqualTo("old");

    recent.put(1024, "new");

    assertThat(recent).hasSize(1024).containsKeys(0, 1024).doesNotContainKey(1);
  }
}
