package dev.weir.limit;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/**
 * The logins that wait for a permit, in a line for each key, first come first served. A waiter
 * holds nothing, so waiting cannot deadlock.
 *
 * <p>No wake-up is lost: a newcomer makes the room occupied and then tries once more, while a login
 * that ends gives its permits back and then looks whether the room is occupied.
 */
final class WaitingRoom {
  /** A waiter that blocks no thread costs a client nothing, and keeps its arguments alive. */
  static final int CAPACITY = 4096;

  /** How long a line may stand still. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private record Waiter(Login login, CompletableFuture<Long> decision, long since, long longest) {}

  private static final class Line {
    final Queue<Waiter> waiters = new ArrayDeque<>();
    long lastMoved;

    Line(long now) {
      lastMoved = now;
    }
  }

  private final Clock clock;
  private final ToLongFunction<Login> admission;
  private final Map<Long, Line> lines = new HashMap<>();
  private volatile boolean occupied;
  private int size;

  /**
   * @param admission gives zero, the wait of a refusal, or {@link Lockout#BUSY}
   */
  WaitingRoom(Clock clock, ToLongFunction<Login> admission) {
    this.clock = clock;
    this.admission = admission;
  }

  /** Completes, under the room's lock, with zero for a login that has its permits, or a wait. */
  synchronized CompletableFuture<Long> enter(Login login, long longestNanos) {
    occupied = true;
    Waiter waiter = new Waiter(login, new CompletableFuture<>(), clock.nanos(), longestNanos);
    if (!decide(waiter)) {
      Line line = lines.get(keyOf(waiter));
      // A line may be as long as the free room, so that a few keys cannot take it all.
      if ((line == null ? 0 : line.waiters.size()) < CAPACITY - size) {
        size++;
        join(waiter);
      } else {
        waiter.decision().complete(Lockout.BUSY_WAIT_NANOS);
      }
    }
    occupied = size > 0;
    return waiter.decision();
  }

  /** Refuses the login if it is still waiting. */
  synchronized void dismiss(CompletableFuture<Long> decision) {
    decision.complete(Lockout.BUSY_WAIT_NANOS);
    serveAll();
  }

  /** Serves the lines of the login's keys. */
  void serve(Login login, boolean gaveVerdict) {
    if (occupied) {
      serveKeys(login, gaveVerdict);
    }
  }

  private synchronized void serveKeys(Login login, boolean gaveVerdict) {
    for (Key key = login.firstKey(); key != null; key = login.keyAfter(key)) {
      Line line = lines.get(key.hash);
      if (line != null && gaveVerdict) {
        line.lastMoved = clock.nanos();
      }
      serve(key.hash, false);
    }
  }

  void serve(Key key) {
    if (occupied) {
      serve(key.hash, false);
    }
  }

  /** Also ends overdue waits, and finds those that can share a permit or have become familiar. */
  synchronized void serveAll() {
    for (long key : lines.isEmpty() ? List.<Long>of() : List.copyOf(lines.keySet())) {
      serve(key, true);
    }
  }

  private synchronized void serve(long key, boolean wholeLine) {
    Line line = lines.get(key);
    if (line == null) {
      return;
    }
    for (Iterator<Waiter> waiters = line.waiters.iterator(); waiters.hasNext(); ) {
      Waiter waiter = waiters.next();
      if (decide(waiter) || (wholeLine && giveUp(waiter, line))) {
        waiters.remove();
        size--;
      } else if (keyOf(waiter) != key) {
        waiters.remove();
        join(waiter);
      } else if (!wholeLine) {
        break;
      }
    }
    if (line.waiters.isEmpty()) {
      lines.remove(key);
    }
    occupied = size > 0;
  }

  private boolean decide(Waiter waiter) {
    if (waiter.decision().isDone()) {
      return true;
    }
    long wait = admission.applyAsLong(waiter.login());
    return wait != Lockout.BUSY && waiter.decision().complete(wait);
  }

  private boolean giveUp(Waiter waiter, Line line) {
    long now = clock.nanos();
    long waited = now - waiter.since();
    boolean inVain = Math.min(waited, now - line.lastMoved) >= PATIENCE_NANOS;
    return (inVain || waited >= waiter.longest())
        && waiter.decision().complete(Lockout.BUSY_WAIT_NANOS);
  }

  private void join(Waiter waiter) {
    lines.computeIfAbsent(keyOf(waiter), key -> new Line(clock.nanos())).waiters.add(waiter);
  }

  private static long keyOf(Waiter waiter) {
    return waiter.login().key(waiter.login().stoppedBy()).hash;
  }

  synchronized int size() {
    return size;
  }
}
