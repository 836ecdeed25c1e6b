package dev.weir.agent.weave;

/** Repeats a task after ever longer pauses, on a thread that ends by itself or when interrupted. */
record Backoff(Runnable task) implements Runnable {
  /** Within the time that a reload may take, and after a short-lived JVM has gone. */
  private static final long FIRST_PAUSE_MILLIS = 500;

  /** About a minute in all, which no class takes to load. */
  private static final long LAST_PAUSE_MILLIS = 32_000;

  static Thread start(Runnable task) {
    Thread thread = new Thread(null, new Backoff(task), "weir-weave", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Backoff.class.getClassLoader());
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
