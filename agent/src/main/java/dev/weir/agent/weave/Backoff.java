package dev.weir.agent.weave;

import java.util.concurrent.ThreadFactory;

/** Repeats a task after ever longer pauses, on a thread that ends by itself or when interrupted. */
record Backoff(Runnable task) implements Runnable {
  /** Within the time that a reload may take, and after a short-lived JVM has gone. */
  private static final long FIRST_PAUSE_MILLIS = 500;

  /** About a minute in all, which no class takes to load. */
  private static final long LAST_PAUSE_MILLIS = 32_000;

  static Thread start(ThreadFactory threads, Runnable task) {
    Thread thread = threads.newThread(new Backoff(task));
    thread.start();
    return thread;
  }

  @Override
  public void run() {
    try {
      for (long pause = FIRST_PAUSE_MILLIS; pause <= LAST_PAUSE_MILLIS; pause *= 2) {
        Thread.sleep(pause);
        task.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
