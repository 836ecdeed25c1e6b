package dev.weir.limit.cooldown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.ManualClock;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CooldownTest {
  private record Request(int number) implements Runnable {
    @Override
    public void run() {}
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -500, Long.MAX_VALUE - 500})
  void agreesWithAPlainModel(long start) {
    Random random = new Random(start);
    ManualClock clock = new ManualClock(start);
    long pause = 30;
    Cooldown cooldown = new Cooldown(pause, clock);
    long longAgo = 1_000_000;
    long sinceEnd = longAgo;
    boolean running = false;
    Request kept = null;
    for (int step = 0; step < 5000; step++) {
      long wait = running ? pause : Math.max(0, pause - sinceEnd);
      int choice = random.nextInt(20);
      if (choice < 4) {
        Request request = new Request(step);
        assertThat(cooldown.begin(request)).isEqualTo(wait);
        kept = wait == 0 ? null : request;
        running |= wait == 0;
      } else if (choice < 9) {
        Request due = wait == 0 ? kept : null;
        assertThat(cooldown.takeDue()).isSameAs(due);
        running |= due != null;
        kept = due == null ? kept : null;
      } else if (choice < 12 && running) {
        cooldown.end(cooldown.cycle());
        running = false;
        sinceEnd = 0;
      } else if (choice == 12) {
        pause = 1 + random.nextInt(60);
        cooldown.setPause(pause);
      } else if (choice == 13) {
        cooldown.clear();
        running = false;
        sinceEnd = longAgo;
      } else {
        long nanos = random.nextInt(15);
        clock.advance(nanos);
        sinceEnd += nanos;
      }
      assertThat(cooldown.hasPending()).isEqualTo(kept != null);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {500, -500})
  void onlyACycleThatHasBeenDetachedForLongEnoughIsGivenUp(long start) {
    ManualClock clock = new ManualClock(start);
    Cooldown cooldown = new Cooldown(30, clock);
    cooldown.begin(null);
    clock.advance(100);
    assertThat(cooldown.giveUpAfter(100)).isFalse();

    cooldown.detach(cooldown.cycle());
    clock.advance(99);
    assertThat(cooldown.giveUpAfter(100)).isFalse();
    clock.advance(1);
    assertThat(cooldown.giveUpAfter(100)).isTrue();
    assertThat(cooldown.giveUpAfter(100)).isFalse();

    clock.advance(30);
    assertThat(cooldown.begin(null)).isZero();
  }
}
