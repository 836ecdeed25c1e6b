package dev.weir.limit.cooldown;

import dev.weir.limit.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pause between cycles. A request during a cycle or its pause is not lost: the latest one
 * is kept, and handed out by {@link #takeDue} when the pause is over.
 *
 * <p>Cycles are numbered, so that one that was given up on cannot end a later one.
 */
public final class Cooldown {
  private final Clock clock;
  private long pauseNanos;
  private long cycle;
  private boolean running;
  private @Nullable Long pausedAt;
  private @Nullable Long detachedAt;
  private @Nullable Runnable pending;

  public Cooldown(long pauseNanos, Clock clock) {
    this.pauseNanos = pauseNanos;
    this.clock = clock;
  }

  public synchronized void setPause(long pauseNanos) {
    this.pauseNanos = pauseNanos;
  }

  /**
   * Returns zero if a cycle has begun, which the caller must {@link #end}; otherwise the least time
   * until the next can.
   *
   * @param later runs the request if it has to wait; null keeps nothing
   */
  public synchronized long begin(@Nullable Runnable later) {
    long wait = remaining();
    if (wait == 0) {
      cycle++;
      running = true;
      detachedAt = null;
      pending = null;
    } else if (later != null) {
      pending = later;
    }
    return wait;
  }

  /** The number of the cycle that began last. */
  public synchronized long cycle() {
    return cycle;
  }

  /** Does nothing unless that cycle is still running. */
  public synchronized void end(long ended) {
    if (running && ended == cycle) {
      running = false;
      pausedAt = clock.nanos();
    }
  }

  /** Notes that a cycle goes on without a thread, so that nothing assures its end. */
  public synchronized void detach(long detached) {
    if (detached == cycle) {
      detachedAt = clock.nanos();
    }
  }

  /** Ends a cycle that has been detached for so long, and tells whether there was one. */
  public synchronized boolean giveUpAfter(long nanos) {
    boolean overdue = running && detachedAt != null && clock.nanos() - detachedAt >= nanos;
    if (overdue) {
      end(cycle);
    }
    return overdue;
  }

  /** Begins a cycle for the kept request if its time has come. The caller must {@link #end} it. */
  public synchronized @Nullable Runnable takeDue() {
    Runnable due = pending;
    return due != null && begin(null) == 0 ? due : null;
  }

  /** Undoes {@link #takeDue} for a request that could not be run. A later one prevails. */
  public synchronized void putBack(Runnable due) {
    running = false;
    pending = pending == null ? due : pending;
  }

  /** A kept request becomes due, once no cycle runs. */
  public synchronized void endPause() {
    pausedAt = null;
  }

  /** Ends the cycle and the pause. A kept request becomes due. */
  public synchronized void clear() {
    running = false;
    pausedAt = null;
  }

  public synchronized boolean hasPending() {
    return pending != null;
  }

  private long remaining() {
    if (running) {
      return pauseNanos;
    }
    return pausedAt == null ? 0 : Math.max(0, pauseNanos - (clock.nanos() - pausedAt));
  }
}
