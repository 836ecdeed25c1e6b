package dev.weir.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanesTest {
  private final Lanes lanes = new Lanes();

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 3", "100, 8"})
  void manyThreadsGetNoMoreCellsThanMaxAttempts(int maxAttempts, int cells) throws Exception {
    AtomicInteger taken = new AtomicInteger();

    new Crowd(32, thread -> taken.addAndGet(lanes.claim(0, maxAttempts) == Lanes.NONE ? 0 : 1))
        .join();

    assertThat(taken).hasValue(cells);
    assertThat(lanes.heldBy(0)).isEqualTo(cells);
  }

  @Test
  void callersSpreadOverALaneAndACollisionIsNotCountedAsTheirs() {
    long[] hashes = LongStream.range(0, 1000).map(i -> Door.DIGEST.of(0, i)).toArray();

    assertThat(LongStream.of(hashes).filter(hash -> lanes.claim(hash, 1) != Lanes.NONE))
        .hasSize(64);
    assertThat(LongStream.of(hashes).map(lanes::heldBy).sum()).isEqualTo(64);
  }

  @Test
  void aCallerWithoutFailuresMeetsNeitherTheClockNorTheTable() {
    AtomicInteger readings = new AtomicInteger();
    Lockout lockout =
        new Lockout(Door.rule(1, 1), readings::incrementAndGet, Door.DIGEST, it -> {});
    Claim claim = new Door(1, 1).claim(Door.sibling(1), false);

    for (Verdict verdict : new Verdict[] {Verdict.RIGHT, Verdict.NEUTRAL}) {
      assertThat(lockout.begin(claim)).isZero();
      assertThat(lockout.size()).isZero();
      lockout.end(claim, verdict, 0);
    }

    assertThat(readings).hasValue(0);
  }
}
