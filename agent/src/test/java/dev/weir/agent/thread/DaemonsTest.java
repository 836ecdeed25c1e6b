package dev.weir.agent.thread;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class DaemonsTest {
  private final Daemons daemons = new Daemons(NOPLogger.NOP_LOGGER);

  @Test
  void taskOutlivesItsErrorsAndInterrupts() throws InterruptedException {
    CountDownLatch runs = new CountDownLatch(4);
    daemons.repeat(
        "test",
        1,
        () -> {
          runs.countDown();
          Thread.currentThread().interrupt();
          throw new LinkageError("broken");
        });
    boolean ranOn = runs.await(30, TimeUnit.SECONDS);
    daemons.stop();

    assertThat(ranOn).isTrue();
    assertThat(daemons.errors()).isGreaterThanOrEqualTo(3);
  }

  @Test
  void threadTakesNothingOverFromItsMaker() {
    InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
    user.set("alice");
    Thread maker = Thread.currentThread();
    ClassLoader original = maker.getContextClassLoader();
    maker.setContextClassLoader(new ClassLoader() {});
    try {
      Supplier<List<Object>> look =
          () -> Arrays.asList(user.get(), Thread.currentThread().getContextClassLoader());
      assertThat(CompletableFuture.supplyAsync(look, daemons.pool()).join())
          .containsExactly(null, Daemons.class.getClassLoader());
    } finally {
      maker.setContextClassLoader(original);
      daemons.stop();
    }
  }
}
