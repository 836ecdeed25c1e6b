package dev.weir.limit.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Crowd;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermitsTest {
  private final Permits permits = new Permits();

  private record Held(long key, Permits.Count count) {}

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 3", "100, 32"})
  void manyThreadsGetNoMoreThanTheLimit(int limit, int expected) throws Exception {
    AtomicInteger taken = new AtomicInteger();

    new Crowd(32, t -> taken.addAndGet(permits.tryAcquire(7, limit, true) == null ? 0 : 1)).join();

    assertThat(taken).hasValue(expected);
  }

  @Test
  void everyAdmissionOfParallelCallsIsCountedWhileSweepsGoOn() throws Exception {
    AtomicInteger admitted = new AtomicInteger();

    new Crowd(
            8,
            thread -> {
              for (int i = 0; i < 20_000; i++) {
                Permits.Count count = permits.tryAcquire((i % 3) << 16, 2, true);
                if (count != null) {
                  admitted.incrementAndGet();
                  count.release();
                }
                if (thread == 0 && i % 50 == 0) {
                  permits.dropIdle();
                }
              }
            })
        .join();

    assertThat(permits.admitted()).isEqualTo(admitted.get());
    assertThat(permits.size()).isZero();
  }

  @Test
  void keysPastThoseThatKeepTheirCountAreLimitedAlike() {
    IntStream.range(0, 70_000).forEach(key -> permits.tryAcquire(key, 1, true).release());
    Permits.Count first = permits.tryAcquire(-1, 1, true);

    assertThat(permits.tryAcquire(-1, 1, true)).isNull();
    first.release();
    assertThat(permits.tryAcquire(-1, 1, true)).isNotNull().isNotSameAs(first);
  }

  @Test
  void aCountIsDroppedOnlyAfterAWholeSweepWithoutACall() {
    Permits.Count first = permits.tryAcquire(7, 1, true);
    first.release();
    permits.dropIdle();
    assertThat(permits.tryAcquire(7, 1, true)).isSameAs(first);
    first.release();

    permits.dropIdle();
    permits.dropIdle();

    assertThat(permits.tryAcquire(7, 1, true)).isNotNull().isNotSameAs(first);
    assertThat(permits.admitted()).isEqualTo(3);
  }

  @Test
  void agreeWithAPlainListAsKeysAreRevokedAndDropped() {
    Random random = new Random(1);
    List<Held> held = new ArrayList<>();
    List<Held> revoked = new ArrayList<>();
    long admitted = 0;
    for (int step = 0; step < 30_000; step++) {
      // Three keys share each bucket.
      long key = random.nextInt(20) + ((long) random.nextInt(3) << 16);
      List<Held> ofKey = held.stream().filter(each -> each.key() == key).toList();
      long out = ofKey.size();
      int choice = random.nextInt(100);
      if (choice < (step % 6000 < 3000 ? 70 : 25)) {
        boolean sure = random.nextBoolean();
        Permits.Count count = permits.tryAcquire(key, 4, sure);
        admitted += sure && count != null ? 1 : 0;
        assertThat(count != null).as("step %d", step).isEqualTo(out < 4);
        if (count != null) {
          held.add(new Held(key, count));
        }
      } else if (choice == 98) {
        permits.dropIdle();
        assertThat(permits.admitted()).isEqualTo(admitted);
      } else if (choice == 99) {
        assertThat(permits.revoke(key)).isEqualTo(out > 0);
        held.removeAll(ofKey);
        revoked.addAll(ofKey);
      } else {
        releaseOne(choice > 92 ? revoked : held, random);
      }
    }
    held.addAll(revoked);
    while (!held.isEmpty()) {
      releaseOne(held, random);
    }
    assertThat(permits.size()).isZero();
  }

  private void releaseOne(List<Held> from, Random random) {
    if (!from.isEmpty()) {
      from.remove(random.nextInt(from.size())).count().release();
    }
  }
}
