package dev.weir.limit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets a login in if none of its keys is waiting and each has a permit free.
 *
 * <p>A key has as many permits as it has failures left, and a login holds one until its verdict has
 * been counted. So however logins overlap, no counter lets more wrong ones be checked than it has
 * left. A failure that is counted meanwhile is seen, because the counter is read again once the
 * permit is held.
 */
final class Admitter {
  /** Long enough for 150 first logins from one address, at 100 ms each and ten at a time. */
  private static final long LONGEST_BLOCK_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** For a wait that takes no thread from the host, and only while its line moves. */
  private static final long LONGEST_QUEUE_NANOS = TimeUnit.SECONDS.toNanos(10);

  final Permits permits = new Permits();
  final WaitingRoom room;
  private final Counters counters;
  private final Guard guard;
  private final BlockedThreads threads;

  Admitter(Counters counters, Guard guard, Clock clock, BlockedThreads threads) {
    this.counters = counters;
    this.guard = guard;
    this.threads = threads;
    room = new WaitingRoom(clock, this::planAndAdmit);
  }

  long begin(Login login) {
    guard.plan(login);
    // Those who came first get any permit that has become free.
    room.serve(login, false);
    return admit(login, true);
  }

  /** While a login waits, its place may become familiar, or its caller suspect. */
  private long planAndAdmit(Login login) {
    guard.plan(login);
    return admit(login, false);
  }

  private long admit(Login login, boolean outsideRoom) {
    while (true) {
      long wait = longestWait(login);
      if (wait > 0) {
        guard.refused(login);
        return wait;
      }
      Key stopped = login.guessable ? acquire(login) : null;
      if (stopped == null) {
        return 0;
      }
      boolean busy = stopped.ticket == Permits.NONE;
      release(login);
      if (outsideRoom) {
        room.serve(login, false);
      }
      if (busy) {
        login.stopAt(stopped, true);
        return Lockout.BUSY;
      }
    }
  }

  /** Waiting as long as a refusal says must be enough. Notes what each key has left. */
  long longestWait(Login login) {
    long longest = 0;
    for (Key key = login.firstKey(); key != null; key = login.keyAfter(key)) {
      long standing = counters.of(key).standing(key);
      key.left = (int) Math.max(0, standing);
      if (standing < 0 && -standing >= longest) {
        longest = -standing;
        login.stopAt(key, false);
      }
    }
    return longest;
  }

  /** Returns the key that has no permit free, or whose counter has fallen since it was read. */
  private @Nullable Key acquire(Login login) {
    for (Key key = login.firstKey(); key != null; key = login.keyAfter(key)) {
      // All logins of one repeat's key are identical, and so would share one permit.
      if (key.counter != Counter.REPEAT) {
        key.ticket = permits.tryAcquire(key.hash, login.permitFingerprint(), login.permitsOf(key));
        if (key.ticket == Permits.NONE || counters.of(key).standing(key) < key.left) {
          return key;
        }
      }
    }
    return null;
  }

  void release(Login login) {
    for (Key key = login.firstKey(); key != null; key = login.keyAfter(key)) {
      if (key.ticket != Permits.NONE) {
        permits.release(key.hash, login.permitFingerprint(), key.ticket);
        key.ticket = Permits.NONE;
      }
    }
  }

  CompletableFuture<Long> queue(Login login) {
    return room.enter(login, LONGEST_QUEUE_NANOS);
  }

  long await(Login login) {
    if (BlockedThreads.isVirtual()) {
      return await(queue(login));
    }
    if (!threads.tryBlock()) {
      return Lockout.BUSY_WAIT_NANOS;
    }
    try {
      return await(room.enter(login, LONGEST_BLOCK_NANOS));
    } finally {
      threads.unblock();
    }
  }

  private long await(CompletableFuture<Long> decision) {
    try {
      return decision.get();
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      room.dismiss(decision);
      return decision.join();
    }
  }
}
