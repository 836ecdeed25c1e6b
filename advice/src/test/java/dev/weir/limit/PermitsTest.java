package dev.weir.limit;

import static dev.weir.limit.Permits.NONE;
import static dev.weir.limit.Permits.UNSHARED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermitsTest {
  private final Permits permits = new Permits();

  private record Held(long key, long fingerprint, int ticket) {}

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 3", "100, 32"})
  void manyThreadsGetNoMoreThanTheLimit(int limit, int expected) throws Exception {
    AtomicInteger taken = new AtomicInteger();

    new Crowd(32, t -> taken.addAndGet(permits.tryAcquire(7, UNSHARED, limit) == NONE ? 0 : 1))
        .join();

    assertThat(taken).hasValue(expected);
  }

  @Test
  void agreeWithAPlainListAsKeysCollideShareAndAreRevoked() {
    Random random = new Random(1);
    List<Held> held = new ArrayList<>();
    List<Held> revoked = new ArrayList<>();
    for (int step = 0; step < 30_000; step++) {
      // All in one stripe, and many in one cell.
      long key = 8L * random.nextInt(60);
      long fingerprint = random.nextBoolean() ? UNSHARED : Door.DIGEST.of(random.nextInt(3), 0);
      List<Held> ofKey = held.stream().filter(each -> each.key() == key).toList();
      long out =
          ofKey.stream().filter(each -> each.fingerprint() == UNSHARED).count()
              + ofKey.stream().map(Held::fingerprint).filter(it -> it != 0).distinct().count();
      int choice = random.nextInt(100);
      if (choice < (step % 6000 < 3000 ? 70 : 25)) {
        boolean shares =
            fingerprint != UNSHARED && ofKey.stream().anyMatch(it -> it.fingerprint == fingerprint);
        int ticket = permits.tryAcquire(key, fingerprint, 4);
        assertThat(ticket != NONE).as("step %d", step).isEqualTo(shares || out < 4);
        if (ticket != NONE) {
          held.add(new Held(key, fingerprint, ticket));
        }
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

  @Test
  void aCallerWithoutFailuresMeetsNeitherTheClockNorTheTable() {
    AtomicInteger readings = new AtomicInteger();
    Lockout lockout =
        new Lockout(
            Door.rule(1, 1),
            readings::incrementAndGet,
            Door.DIGEST,
            new BlockedThreads(),
            it -> {});
    Login login = new Door(1, 1).login(Door.sibling(1));
    readings.set(0);

    for (Verdict verdict : new Verdict[] {Verdict.RIGHT, Verdict.NEUTRAL}) {
      assertThat(lockout.begin(login)).isZero();
      assertThat(lockout.size() + lockout.waiting()).isZero();
      lockout.end(login, verdict, 0);
    }

    assertThat(readings).hasValue(0);
  }

  private void releaseOne(List<Held> from, Random random) {
    if (!from.isEmpty()) {
      Held one = from.remove(random.nextInt(from.size()));
      permits.release(one.key(), one.fingerprint(), one.ticket());
    }
  }
}
