package dev.weir.limit;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Refuses those who have sent too many wrong credentials.
 *
 * <p>A login is {@link #begin}, then {@link #end}. The {@link Guard} picks its keys, {@link
 * Admitter} lets it in, and {@link Counts} keep the score. Waits are nanoseconds, and zero means
 * admitted.
 */
public final class Lockout {
  /** From {@link #begin}: no permit is free. Follow with {@link #await} or {@link #queue}. */
  public static final long BUSY = -1;

  /** The wait for a login that could not be given a permit. */
  public static final long BUSY_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Clock clock;
  private final Digest digest;
  private final Listeners listeners;
  private final Counters counters;
  private final Places places;
  private final Guard guard;
  private final Admitter admitter;

  /**
   * @param onLock told of each wait as it starts; must not block
   */
  public Lockout(
      LockoutRule rule, Clock clock, Digest digest, BlockedThreads threads, Consumer<Lock> onLock) {
    this.clock = clock;
    this.digest = digest;
    listeners =
        new Listeners(
            lock -> {
              if (isWorthShowing(lock)) {
                onLock.accept(lock);
              }
            });
    counters = new Counters(rule, clock, digest, listeners);
    places = new Places(rule.maxEntries(), clock.nanos(), listeners);
    guard = new Guard(counters, places, clock, digest);
    admitter = new Admitter(counters, guard, clock, threads);
  }

  /** Changes the numbers; counts and waits stay. */
  public void setRule(LockoutRule rule) {
    counters.setRule(rule);
    places.setMaxEntries(rule.maxEntries());
  }

  /** Sets who is told of each change that is made here: under a lock, so it must not block. */
  public void setListener(@Nullable Consumer<Change> listener) {
    listeners.setOnChange(listener);
  }

  /** What makes the labels of accounts. */
  public Digest labels() {
    return guard.labels();
  }

  public void labelWith(Digest shared) {
    guard.labelWith(shared);
  }

  /** Returns zero with the login's permits held, the wait of a refusal, or {@link #BUSY}. */
  public long begin(Login login) {
    return admitter.begin(login);
  }

  /** Blocks until the login is decided. An interrupt refuses it, and stays set. */
  public long await(Login login) {
    return admitter.await(login);
  }

  /** The decision, without blocking. It comes under a lock: go on from it on another thread. */
  public CompletableFuture<Long> queue(Login login) {
    return admitter.queue(login);
  }

  /** Picks the keys of a login that is to get a verdict without having begun. */
  public void planReported(Login login) {
    guard.planReported(login);
  }

  /**
   * Counts a verdict, and gives back the permits that the login holds, if any.
   *
   * @param account the label of the account that the verdict is about
   */
  public void end(Login login, Verdict verdict, long account) {
    try {
      if (verdict == Verdict.WRONG) {
        guard.fail(login, account);
      } else if (verdict == Verdict.RIGHT) {
        guard.succeed(login, account);
      }
    } finally {
      admitter.release(login);
      admitter.room.serve(login, true);
    }
  }

  /** Notes a login that has had no verdict in time, and says what is to become of it. */
  public Abandonment abandon(Login login) {
    return guard.abandon(login);
  }

  /** Where the login would stand if it began now. It changes nothing. */
  public Standing standing(Login login) {
    guard.plan(login);
    List<Lock> waits = new ArrayList<>();
    int left = Integer.MAX_VALUE;
    for (Key key = login.firstKey(); key != null; key = login.keyAfter(key)) {
      long standing = counters.of(key).standing(key);
      left = (int) Math.max(0, Math.min(left, standing));
      if (standing < 0) {
        waits.add(new Lock(key.counter, key.caller(), key.shownName(), -standing));
      }
    }
    CallerId caller = login.caller.id();
    counters
        .of(Counter.REPEAT)
        .forEachWait(
            wait -> {
              if (caller.equals(wait.caller)
                  && (!login.hasAccount() || wait.account == login.account)) {
                waits.add(wait.describe(Counter.REPEAT, clock.nanos()));
              }
            });
    return new Standing(login.familiar, waits, left);
  }

  /** Forgets all that is counted against a caller and its groups; tells whether a wait ended. */
  public boolean unlock(CallerId caller) {
    boolean endedWait = false;
    for (CallerId id : Counters.withGroups(caller)) {
      long now = clock.nanos();
      listeners.changed(new Change(Kind.UNLOCK, now, Counter.BURST, id, 0, 0));
      endedWait |= counters.forget(id, clock.nanos());
    }
    admitter.room.serveAll();
    return endedWait;
  }

  /** The same for an account, under its exact name and any spelling of it. */
  public boolean unlockAccount(String name) {
    boolean endedWait = unlock(CallerId.account(Login.labelOf(name, labels())));
    String folded = Login.fold(name);
    return (!folded.equals(name) && unlockAccount(folded)) || endedWait;
  }

  /** Takes back the permits of the caller's checks that are under way; tells whether it had any. */
  public boolean revokePermits(CallerId caller) {
    boolean revoked = false;
    for (CallerId id : Counters.withGroups(caller)) {
      for (Counter counter : Counter.ALL) {
        revoked |= admitter.permits.revoke(Key.of(counter, id, 0, digest).hash);
      }
    }
    admitter.room.serveAll();
    return revoked;
  }

  /** Forgets every count and permit. Familiar places are no count, and stay. */
  public void clear() {
    listeners.changed(Change.clear(clock.nanos()));
    admitter.permits.revokeAll();
    counters.forgetAll(clock.nanos());
    admitter.room.serveAll();
  }

  /**
   * Applies a change that another copy of this lockout made, no later than now; false if it is none
   * of a lockout.
   */
  public boolean apply(Change change) {
    switch (change.kind()) {
      case SPEND -> {
        return false;
      }
      case CLEAR -> counters.forgetAll(change.at());
      case UNLOCK -> counters.forget(change.caller(), change.at());
      case VISIT ->
          places.record(change.caller().low(), change.label(), change.at(), clock.nanos());
      default -> {
        long account = change.isLevel() ? change.label() : 0;
        Key key = Key.of(change.counter(), change.caller(), account, digest);
        key.hasSignedIn = key.counter.isAccount() && guard.hasSignedIn(change.caller());
        if (!counters.of(key).apply(key, change)) {
          return false;
        }
        admitter.room.serve(key);
      }
    }
    return true;
  }

  /** Ends overdue waits for permits, and prunes. Call it several times a second. */
  public void sweep() {
    admitter.room.serveAll();
    counters.prune();
    places.prune(clock.nanos());
  }

  public List<Lock> locks() {
    List<Lock> locks = new ArrayList<>();
    long now = clock.nanos();
    for (Counter counter : Counter.ALL) {
      counters.of(counter).forEachWait(wait -> locks.add(wait.describe(counter, now)));
    }
    locks.removeIf(lock -> !isWorthShowing(lock));
    return locks;
  }

  /** Not a wait that refuses no one, or one that a lockout of the same caller hides. */
  private boolean isWorthShowing(Lock lock) {
    CallerId caller = lock.caller();
    if (!lock.counter().refuses()) {
      return false;
    } else if (caller != null && lock.counter() == Counter.CALLER) {
      long burst = -counters.of(Counter.BURST).standing(Key.of(Counter.BURST, caller, 0, digest));
      return lock.remainingNanos() - burst > BUSY_WAIT_NANOS || burst <= 0;
    }
    return caller == null || lock.counter() != Counter.ACCOUNT_NEW || guard.hasSignedIn(caller);
  }

  /** The changes that would start the live waits in another copy. */
  public List<Change> locksAsChanges() {
    List<Change> changes = new ArrayList<>();
    for (Counter counter : Counter.ALL) {
      counters.of(counter).retell(changes::add);
    }
    return changes;
  }

  /** The same for one part of the familiar places, counted from zero; null past the last. */
  public @Nullable List<Change> placesAsChanges(int part) {
    return places.retell(part, clock.nanos());
  }

  /** The entries of the fullest table. */
  public int size() {
    return counters.size();
  }

  /** The logins that wait for a permit. */
  public int waiting() {
    return admitter.room.size();
  }

  /** The accounts that have a familiar place. */
  public int familiarAccounts() {
    return places.size();
  }
}
