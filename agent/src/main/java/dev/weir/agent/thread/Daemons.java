package dev.weir.agent.thread;

import dev.weir.jdk.Jdk;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/** Weir's threads. They keep no JVM alive, and take nothing over from the thread that asks. */
public final class Daemons {
  private final ThreadGroup group = Thread.currentThread().getThreadGroup();
  private final Logger log;
  private final AtomicLong errors = new AtomicLong();
  private final Executor pool = new WorkerPool(named("call"));
  private volatile boolean stopped;

  public Daemons(Logger log) {
    this.log = log;
  }

  /** Runs a task after every pause until {@link #stop}, whatever it throws. */
  public void repeat(String name, long pauseMillis, Runnable task) {
    thread(name, () -> loop(name, pauseMillis, task)).start();
  }

  private void loop(String name, long pauseMillis, Runnable task) {
    boolean logged = false;
    for (pause(pauseMillis); !stopped; pause(pauseMillis)) {
      try {
        task.run();
      } catch (Throwable e) {
        errors.incrementAndGet();
        logged = logged || tryToLog(name, e);
      }
    }
  }

  private boolean tryToLog(String name, Throwable failure) {
    try {
      log.error("internal error in weir-{} (logged once): {}", name, describe(failure));
      return true;
    } catch (OutOfMemoryError e) {
      // The host may recover, and the task must then still run.
      return false;
    }
  }

  /** Runs a task that may never return, and waits for it only so long. */
  public void runFor(String name, long millis, Runnable task) {
    Thread thread = thread(name, task);
    thread.start();
    await(thread, millis);
  }

  /** Waits for a thread's end, and not at all if the time is zero. */
  public static void await(Thread thread, long millis) {
    try {
      TimeUnit.MILLISECONDS.timedJoin(thread, millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The pool stays open, since a postponed call may still need it, but keeps no idle thread. */
  public void stop() {
    stopped = true;
  }

  public Executor pool() {
    return pool;
  }

  public long errors() {
    return errors.get();
  }

  public ThreadFactory named(String name) {
    return task -> thread(name, task);
  }

  /** Before Java 24 a new thread pins the class loaders on its maker's stack, unless privileged. */
  @SuppressWarnings("removal")
  public Thread thread(String name, Runnable task) {
    PrivilegedAction<Thread> make = () -> Jdk.newThread(group, task, "weir-" + name);
    Thread thread = AccessController.doPrivileged(make);
    thread.setDaemon(true);
    thread.setContextClassLoader(Daemons.class.getClassLoader());
    return thread;
  }

  /** Some hosts interrupt every thread that they find; that only cuts one pause short. */
  public static void pause(long millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    Thread.interrupted();
  }

  /** An unexpected failure on one line, with enough to find its place. */
  public static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    return failure
        + (stack.length == 0 ? "" : " at " + stack[0])
        + (failure.getCause() == null ? "" : ", caused by " + failure.getCause());
  }
}
