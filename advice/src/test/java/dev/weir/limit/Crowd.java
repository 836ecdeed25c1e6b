package dev.weir.limit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** Threads that start together. One that fails or hangs fails the test. */
public final class Crowd {
  private final List<FutureTask<?>> tasks = new ArrayList<>();

  public Crowd(int size, IntConsumer work) {
    Phaser start = new Phaser(size);
    for (int i = 0; i < size; i++) {
      int number = i;
      FutureTask<?> task =
          new FutureTask<>(
              () -> {
                start.arriveAndAwaitAdvance();
                work.accept(number);
                return null;
              });
      Thread thread = new Thread(task);
      thread.setDaemon(true);
      thread.start();
      tasks.add(task);
    }
  }

  public void join() throws Exception {
    for (FutureTask<?> task : tasks) {
      task.get(60, TimeUnit.SECONDS);
    }
  }
}
