package dev.weir.agent.cluster;

import dev.weir.agent.thread.Daemons;
import dev.weir.limit.Clock;
import java.io.IOException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that keeps one job connected, through outages and changes of server. */
final class Link {
  /** Work on a connection. Any exception ends the connection, and {@link #join} comes again. */
  interface Job {
    void join(Store store) throws IOException;

    /** Returns soon, and tells whether the job is up to date. */
    boolean step(Store store) throws IOException, InterruptedException;

    default void leave(Store store) throws IOException {}
  }

  /** Quick enough after a blip, and no burden on a server that is struggling. */
  private static final long PAUSE_MILLIS = 250;

  private final Job job;
  private final Clock clock;
  private final Health health;
  private final Locator locator = new Locator();
  private final Thread thread;
  private volatile @Nullable Endpoint target;
  private volatile boolean closed;

  Link(Job job, Clock clock, Health health, ThreadFactory threads) {
    this.job = job;
    this.clock = clock;
    this.health = health;
    thread = threads.newThread(this::run);
    thread.start();
  }

  void pointAt(@Nullable Endpoint endpoint) {
    target = endpoint;
    LockSupport.unpark(thread);
  }

  void close(long patienceMillis) {
    closed = true;
    pointAt(null);
    Daemons.await(thread, patienceMillis);
  }

  private void run() {
    while (!closed) {
      // A host that interrupts every thread must not make this one spin.
      Thread.interrupted();
      Endpoint endpoint = target;
      if (endpoint == null) {
        LockSupport.park(this);
      } else {
        serve(endpoint);
      }
    }
  }

  private void serve(Endpoint endpoint) {
    try (Redis redis = locator.connect(endpoint)) {
      Store store = new Store(redis, endpoint, clock);
      job.join(store);
      while (endpoint.equals(target)) {
        if (job.step(store)) {
          health.up(this, endpoint);
        }
      }
      job.leave(store);
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      health.down(this, endpoint, e);
      Daemons.pause(PAUSE_MILLIS);
    }
  }
}
