package dev.weir.limit.lockout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StripeLockTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aThreadWaitsUntilTheLockIsFreeAndKeepsItsInterrupt(boolean interrupted) throws Exception {
    StripeLock lock = new StripeLock();
    CompletableFuture<Boolean> interruptedWithLock = new CompletableFuture<>();
    Thread waiter =
        new Thread(
            () -> {
              if (interrupted) {
                Thread.currentThread().interrupt();
              }
              lock.lock();
              interruptedWithLock.complete(Thread.interrupted());
            });
    waiter.setDaemon(true);
    lock.lock();

    waiter.start();
    while (waiter.isAlive() && waiter.getState() != Thread.State.WAITING) {
      Thread.yield();
    }
    assertThat(interruptedWithLock).isNotDone();
    lock.unlock();

    assertThat(interruptedWithLock.get()).isEqualTo(interrupted);
  }
}
