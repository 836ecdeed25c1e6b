package dev.weir.limit;

import org.jspecify.annotations.Nullable;

/**
 * Keeps a pause between cycles. A request during a cycle or its pause is not lost: the latest one
 * is kept, and handed out by {@link #takeDue} when the pause is over.
 */
public final class Cooldown {
  private final Clock clock;
  private long pauseNanos;
  private boolean running;
  private boolean pausing;
  private long lastEnd;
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
      running = true;
      pending = null;
    } else if (later != null) {
      pending = later;
    }
    return wait;
  }

  public synchronized void end() {
    running = false;
    pausing = true;
    lastEnd = clock.nanos();
  }

  /** Begins a cycle for the kept request if its time has come. The caller must {@link #end} it. */
  public synchronized @Nullable Runnable takeDue() {
    Runnable due = pending;
    return due != null && begin(null) == 0 ? due : null;
  }

  /** Ends the pause. A kept request becomes due. */
  public synchronized void clear() {
    pausing = false;
  }

  public synchronized boolean hasPending() {
    return pending != null;
  }

  private long remaining() {
    if (running) {
      return pauseNanos;
    }
    return pausing ? Math.max(0, pauseNanos - (clock.nanos() - lastEnd)) : 0;
  }
}
