package dev.weir.limit.lockout;

import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The logins that wait for a permit, in a line for each counter of each row, first come first
 * served. A waiter holds nothing, so waiting cannot deadlock.
 *
 * <p>No wake-up is lost: a newcomer makes the queue occupied and then tries once more, while a
 * login that ends gives its permit back and then looks whether the queue is occupied.
 *
 * <p>A pinned virtual thread does hold something: a carrier, which those who have the permits may
 * need to finish. So pinned threads take turns with one spare permit, whose holder can always run.
 * Its failures count, and so it at most doubles the wrong logins that are checked before a wait.
 */
final class WaitQueue {
  /** A waiter that blocks no thread costs a client nothing, and keeps its arguments alive. */
  private static final int CAPACITY = 4096;

  /** How long a line may stand still. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** Long enough for 150 first logins from one address, at 100 ms each and ten at a time. */
  private static final long LONGEST_BLOCK_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** For a wait that takes no thread from the host, and only while its line moves. */
  private static final long LONGEST_QUEUE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** It is pinned if its thread is a virtual one that keeps its carrier while it waits. */
  private record Waiter(
      Login login, boolean isPinned, CompletableFuture<Long> decision, long since, long longest) {}

  private static final class Line {
    final Queue<Waiter> waiters = new ArrayDeque<>();
    long lastMoved;

    Line(long now) {
      lastMoved = now;
    }
  }

  private final Guard guard;
  private final Tables tables;
  private final Clock clock;
  private final Semaphore threads;
  private final Map<Long, Line> lines = new HashMap<>();
  private volatile boolean occupied;
  private int size;
  private volatile @Nullable Login spareHolder;

  WaitQueue(Guard guard, Tables tables, Clock clock, Semaphore threads) {
    this.guard = guard;
    this.tables = tables;
    this.clock = clock;
    this.threads = threads;
  }

  /** Completes, under the queue's lock, with zero for a login that has its permit, or a wait. */
  CompletableFuture<Long> enter(Login login, boolean isPinned) {
    return enter(login, isPinned, LONGEST_QUEUE_NANOS);
  }

  /** Blocks until the login is decided. An interrupt refuses it, and stays set. */
  long await(Login login) {
    // A virtual thread comes from no pool, so its wait takes nothing from other requests.
    if (VirtualThreads.isVirtual()) {
      return await(enter(login, VirtualThreads.isPinned()));
    } else if (!threads.tryAcquire()) {
      return Lockout.BUSY_WAIT_NANOS;
    }
    try {
      return await(enter(login, /* isPinned= */ false, LONGEST_BLOCK_NANOS));
    } finally {
      threads.release();
    }
  }

  private long await(CompletableFuture<Long> decision) {
    try {
      return decision.get();
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      return withdraw(decision);
    }
  }

  /** Returns the decision, which is a refusal unless it has just been made. */
  private synchronized long withdraw(CompletableFuture<Long> decision) {
    decision.complete(Lockout.BUSY_WAIT_NANOS);
    serveAll();
    return decision.getNow(Lockout.BUSY_WAIT_NANOS);
  }

  private synchronized CompletableFuture<Long> enter(
      Login login, boolean isPinned, long longestNanos) {
    occupied = true;
    Waiter waiter =
        new Waiter(login, isPinned, new CompletableFuture<>(), clock.nanos(), longestNanos);
    if (!decide(waiter)) {
      Line line = lines.get(lineOf(waiter));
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

  /** Serves the lines that the login has a part in. */
  void serve(Login login, boolean gaveVerdict) {
    if (occupied) {
      serveLinesOf(login, gaveVerdict);
    }
    if (login == spareHolder) {
      passSpareOn();
    }
  }

  private synchronized void passSpareOn() {
    spareHolder = null;
    serveAll();
  }

  void serve(long key, Counter counter) {
    if (occupied) {
      serve(key + counter.slot, false);
    }
  }

  private synchronized void serveLinesOf(Login login, boolean gaveVerdict) {
    // Those who wait for a whole family or account have waited for their own caller already.
    for (int i = Counter.REFUSING.size() - 1; i >= 0; i--) {
      long key = lineOf(login, Counter.REFUSING.get(i));
      Line line = lines.get(key);
      if (line != null && gaveVerdict) {
        line.lastMoved = clock.nanos();
      }
      serve(key, false);
    }
  }

  /** Also ends overdue waits, and finds those that can share a permit or have become familiar. */
  synchronized void serveAll() {
    for (long key : List.copyOf(lines.keySet())) {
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
      } else if (lineOf(waiter) != key) {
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
    long wait = guard.admit(waiter.login(), /* needsRoom= */ true);
    if (wait == Lockout.BUSY && waiter.isPinned() && spareHolder == null) {
      wait = guard.admit(waiter.login(), /* needsRoom= */ false);
      spareHolder = wait == 0 ? waiter.login() : null;
    }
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
    lines.computeIfAbsent(lineOf(waiter), key -> new Line(clock.nanos())).waiters.add(waiter);
  }

  private long lineOf(Waiter waiter) {
    return lineOf(waiter.login(), waiter.login().check.ownPermit.stoppedBy);
  }

  private long lineOf(Login login, Counter counter) {
    return login.check.ownPermit.keyOf(counter, tables.keyOf(login, counter)) + counter.slot;
  }

  synchronized int size() {
    return size;
  }
}
