package dev.weir.agent.thread;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Runs postponed calls. A {@code ThreadPoolExecutor} would make its caller wait for a lock. */
final class WorkerPool implements Executor {
  /** Postponed calls come in bursts; between them no thread is kept. */
  private static final long IDLE_MILLIS = 500;

  /** Postponed calls seldom block. Their queue is bounded by how many a scope may postpone. */
  private static final int THREADS = 32;

  private final LinkedTransferQueue<Runnable> tasks = new LinkedTransferQueue<>();
  private final Semaphore spareThreads = new Semaphore(THREADS);
  private final ThreadFactory factory;

  WorkerPool(ThreadFactory factory) {
    this.factory = factory;
  }

  @Override
  public void execute(Runnable task) {
    if (!tasks.tryTransfer(task)) {
      tasks.add(task);
      startIfNeeded();
    }
  }

  private void startIfNeeded() {
    if (!tasks.isEmpty() && spareThreads.tryAcquire()) {
      try {
        factory.newThread(this::work).start();
      } catch (OutOfMemoryError noThread) {
        spareThreads.release();
        throw noThread;
      }
    }
  }

  private void work() {
    try {
      Runnable task;
      while ((task = tasks.poll(IDLE_MILLIS, TimeUnit.MILLISECONDS)) != null) {
        task.run();
      }
    } catch (InterruptedException e) {
      // Some hosts interrupt every thread that they find. Another takes over if there is work.
    } finally {
      spareThreads.release();
      startIfNeeded();
    }
  }
}
