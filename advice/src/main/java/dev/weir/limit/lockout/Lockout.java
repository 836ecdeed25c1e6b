package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses those who have sent too many wrong credentials. A login is {@link #begin}, then {@link
 * #end}; the {@link Guard} has the rules. Waits are nanoseconds, and zero means admitted.
 */
public final class Lockout {
  /** From {@link #begin}: no permit is free. Follow with {@link #await} or {@link #queue}. */
  public static final long BUSY = -1;

  /** The wait for a login that could not be given a permit. */
  public static final long BUSY_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** With one caller's ten checks, that leaves a quarter of a servlet container's 200 threads. */
  public static final int MOST_BLOCKED_THREADS = 144;

  final Tables tables;
  private final Clock clock;
  private final Counts counts;
  private final Verdicts verdicts;
  private final Guard guard;
  private final WaitQueue queue;
  private final Replicator replicator;
  private final Unlocker unlocker;
  private final Visits visits;

  /**
   * @param threads bounds the host's threads that wait for a permit, in all lockouts together
   * @param onWait told of each wait as it starts; must not block
   * @param onSuspectLogin told of each suspect login, which it may not keep; must not block
   */
  public Lockout(
      Rules rules,
      Clock clock,
      Digest digest,
      Semaphore threads,
      HeapShare heap,
      Consumer<Wait> onWait,
      Consumer<Login> onSuspectLogin) {
    this.clock = clock;
    tables = new Tables(rules, digest, heap);
    counts = new Counts(tables, wait -> onWait.accept(wait.asOf(clock.nanos())));
    Days days = new Days(clock.nanos());
    visits = new Visits(tables, counts, days);
    verdicts = new Verdicts(tables, counts, visits, onSuspectLogin);
    Checks checks = new Checks(tables);
    guard = new Guard(tables, checks, verdicts, days, clock);
    queue = new WaitQueue(guard, tables, clock, threads);
    replicator = new Replicator(tables, counts);
    unlocker = new Unlocker(tables, counts, checks.unlocks, clock);
  }

  /** Changes the numbers; counts and waits stay. */
  public void setRules(Rules rules) {
    tables.setRules(rules);
  }

  /** For a lockout that is being thrown away with its familiar places. */
  public void leaveHeapShare() {
    tables.all.forEach(RowTable::leaveHeapShare);
  }

  /** Sets who is told of each change that is made here: under a lock, so it must not block. */
  public void setListener(@Nullable Consumer<Change> listener) {
    counts.onChange = listener;
  }

  /** What makes the hashes of accounts. */
  public Digest hashes() {
    return tables.hashes;
  }

  public void hashWith(Digest shared) {
    tables.hashes = shared;
  }

  /** Returns zero with the login's permit held, the wait of a refusal, or {@link #BUSY}. */
  public long begin(Login login) {
    migrate(login);
    // Those who came first get any permit that has become free.
    queue.serve(login, false);
    return guard.admit(login);
  }

  private void migrate(Login login) {
    for (long former : login.formerAccounts) {
      replicator.migrate(former, login.foldedAccount, clock.nanos());
    }
  }

  /** Blocks until the login is decided. An interrupt refuses it, and stays set. */
  public long await(Login login) {
    return queue.await(login);
  }

  /** The decision, without blocking. It comes under a lock: go on from it on another thread. */
  public CompletableFuture<Long> queue(Login login) {
    return queue.enter(login);
  }

  /**
   * Counts the verdict on a login that has begun, and gives back its permit if it still has one.
   *
   * @param account the hash of the account that the verdict is about
   */
  public void end(Login login, Verdict verdict, long account) {
    guard.end(login, verdict, account, true);
    queue.serve(login, true);
  }

  /** Counts the verdict on a login that has not begun. */
  public void report(Login login, Verdict verdict, long account) {
    guard.end(login, verdict, account, false);
    queue.serve(login, true);
  }

  /** See {@link Verdicts#abandon}. */
  public @Nullable Verdict abandon(Login login) {
    long stripes = tables.allStripes(login);
    if (stripes == 0 || !login.guessable) {
      return Verdict.NEUTRAL;
    }
    tables.lock(stripes);
    try {
      return verdicts.abandon(login, clock.nanos());
    } finally {
      tables.unlock(stripes);
    }
  }

  /** Where the login would stand if it began now. It changes nothing. */
  public Standing standing(Login login) {
    List<Wait> waits = new ArrayList<>();
    login.check.ownPermit.waits = waits;
    migrate(login);
    guard.admit(login);
    Consumer<SourceRow> addRepeats =
        row -> {
          for (Failure failure = row.newest; failure != null; failure = failure.older) {
            Wait wait = failure.repeats == null ? null : failure.repeats.wait;
            if (wait != null
                && (login.caller.id().equals(wait.caller()) || row.key == login.whereabouts.place())
                && (!login.hasAccount() || failure.account == login.account)) {
              waits.add(wait.asOf(clock.nanos()));
            }
          }
        };
    List.of(tables.callers, tables.groups, tables.places)
        .forEach(table -> tables.forEach(table, Row.WAITING, clock.nanos(), addRepeats));
    return new Standing(login.isFamiliar(), waits, login.check.ownPermit.failuresLeft);
  }

  /**
   * Forgets all that is counted against a caller and its groups, and takes back their permits.
   * Tells whether a wait ended or a permit was out.
   */
  public boolean unlock(CallerId caller) {
    return unlockAll(
        Stream.of(Group.values()).map(caller::group).filter(Objects::nonNull).distinct().toList());
  }

  /** The same for each caller, group and network that has a row and is wanted. */
  public boolean unlockEach(Predicate<CallerId> wanted) {
    Set<CallerId> ids = new HashSet<>();
    Consumer<Row> lister =
        row -> {
          if (!row.isShared() && wanted.test(row.id())) {
            ids.add(row.id());
          }
        };
    List.of(tables.callers, tables.groups, tables.places)
        .forEach(table -> tables.forEach(table, Row.EMPTY, clock.nanos(), lister));
    return unlockAll(ids);
  }

  private boolean unlockAll(Collection<CallerId> ids) {
    boolean freed = false;
    for (CallerId id : ids) {
      freed |=
          unlocker.apply(new Change(Kind.UNLOCK, clock.nanos(), Counter.BURST, id, 0, 0), true);
    }
    queue.serveAll();
    return freed;
  }

  /** Makes a login's network familiar without a verdict; false if there is no room for it. */
  public boolean trust(Login login) {
    migrate(login);
    tables.lock(tables.stripe(login.foldedAccount));
    try {
      return login.mayHavePlace() && visits.trust(login, clock.nanos());
    } finally {
      tables.unlock(tables.stripe(login.foldedAccount));
    }
  }

  /** Counts the failures that cost a caller strikes, and that no right login has taken back. */
  public void forEachFailing(long nanos, ObjIntConsumer<CallerId> visitor) {
    long now = clock.nanos();
    Consumer<CallerRow> count =
        row -> {
          int failures = 0;
          for (Failure failure = row.newest; failure != null; failure = failure.older) {
            failures += failure.strikes > 0 && now - failure.at < nanos ? 1 : 0;
          }
          if (failures > 0) {
            visitor.accept(row.id(), failures);
          }
        };
    tables.forEach(tables.callers, Row.LOWEST, now, count);
    tables.forEach(tables.groups, Row.LOWEST, now, count);
  }

  /** Unlocks a login's account and its familiar places, under any spelling of its name. */
  public boolean unlockAccount(Login named) {
    migrate(named);
    boolean freed = unlock(CallerId.account(named.foldedAccount));
    return (named.account != named.foldedAccount && unlock(CallerId.account(named.account)))
        || freed;
  }

  /** Ends all familiar places of a login's account, and returns how many it had. */
  public int forgetPlaces(Login named) {
    migrate(named);
    Change change = Change.forget(named.foldedAccount, clock.nanos());
    counts.publish(change);
    return replicator.forget(change, change.at()).length / Places.LENGTH;
  }

  /** The waits of a login's account and of its familiar places. */
  public List<Wait> waitsOfAccount(Login named) {
    migrate(named);
    List<Wait> waits = new ArrayList<>();
    long now = clock.nanos();
    Consumer<Row> add = row -> row.forEachWait(wait -> waits.add(wait.asOf(now)));
    tables.update(CallerId.account(named.foldedAccount), now, add);
    tables.forEachPlace(CallerId.account(named.foldedAccount), now, add);
    return waits;
  }

  public boolean hasSignedIn(Login login) {
    return tables.knownAccounts.find(login.foldedAccount) != null;
  }

  /** Forgets every count and permit. Familiar places and credit stay. */
  public void clear() {
    unlocker.apply(Change.clear(clock.nanos()), true);
    queue.serveAll();
  }

  /** Takes a change that another process made, no later than now; false if it does not fit. */
  public boolean receive(Change change) {
    if (change.kind() == Kind.UNLOCK || change.kind() == Kind.CLEAR) {
      unlocker.apply(change, false);
      return true;
    }
    boolean fits = change.kind() != Kind.SPEND && replicator.receive(change, clock.nanos());
    queue.serve(tables.keyOf(change.caller()), change.counter());
    return fits;
  }

  /** See {@link Replicator#republish}. Parts are counted from zero. */
  public @Nullable List<Change> republish(int part) {
    return replicator.republish(part, clock.nanos());
  }

  /** Ends overdue waits for permits, and prunes. Call it several times a second. */
  public void sweep() {
    queue.serveAll();
    tables.prune(clock.nanos());
  }

  public List<Wait> waits() {
    List<Wait> waits = new ArrayList<>();
    long now = clock.nanos();
    for (RowTable<?> table : tables.all) {
      tables.forEach(
          table, Row.WAITING, now, row -> row.forEachWait(wait -> waits.add(wait.asOf(now))));
    }
    return waits;
  }

  /** The rows of the fullest table but the first, which only right logins fill. */
  public int size() {
    return tables.all.stream().skip(1).mapToInt(RowTable::size).max().orElse(0);
  }

  /** How many logins have been admitted without a row. */
  public long loneChecks() {
    return tables.sum(lock -> lock.loneChecks);
  }

  /** How many of those were right. */
  public long loneSuccesses(boolean familiar) {
    return tables.sum(lock -> familiar ? lock.familiarSuccesses : lock.strangersSuccesses);
  }

  /** The accounts that make strangers wait. One whose wait has just ended may still be counted. */
  public int waitingAccounts() {
    return tables.knownAccounts.waiting() + tables.otherAccounts.waiting();
  }

  /** The logins that wait for a permit. */
  public int queued() {
    return queue.size();
  }

  /** The accounts that have a familiar place. */
  public int familiarAccounts() {
    return tables.knownAccounts.size();
  }
}
