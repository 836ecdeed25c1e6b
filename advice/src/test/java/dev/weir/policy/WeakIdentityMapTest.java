package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Crowd;
import dev.weir.limit.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WeakIdentityMapTest {
  private final WeakIdentityMap<Integer> map = new WeakIdentityMap<>();

  @Test
  void keepsLiveKeysAsItGrowsAndShrinks() {
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      keys.add(new ArrayList<>());
      assertThat(map.putIfAbsent(keys.get(i), i)).isEqualTo(i);
      assertThat(map.putIfAbsent(keys.get(i), -1)).isEqualTo(i);
    }
    assertThat(map.size()).isEqualTo(500);

    keys.subList(20, 500).clear();
    collectUntil(
        () -> {
          map.sweep();
          return map.size() == 20;
        });

    assertThat(keys.stream().map(map::get)).isEqualTo(IntStream.range(0, 20).boxed().toList());
  }

  @Test
  void givesBackTheMemoryOfKeysThatAreGone() {
    long empty = Heap.sizeOf(map);
    IntStream.range(0, 500).forEach(i -> map.putIfAbsent(new Object(), i));

    collectUntil(
        () -> {
          map.sweep();
          return map.size() == 0;
        });

    assertThat(Heap.sizeOf(map)).isEqualTo(empty);
  }

  @Test
  void aReaderNeverMissesAKeyWhileOthersComeAndGo() throws Exception {
    Object key = new Object();
    map.putIfAbsent(key, 0);

    new Crowd(
            2,
            thread -> {
              for (int i = 0; i < 100_000; i++) {
                if (thread == 0) {
                  map.putIfAbsent(new Object(), i);
                } else {
                  assertThat(map.get(key)).isNotNull();
                }
              }
            })
        .join();

    collectUntil(
        () -> {
          map.sweep();
          return map.size() == 1;
        });
    assertThat(map.get(key)).isZero();
  }

  static void collectUntil(BooleanSupplier done) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!done.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to collect").isPositive();
      System.gc();
    }
  }
}
