package dev.weir.limit.lockout;

import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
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

  public final Controls controls;
  final Tables tables;
  final WaitQueue queue;
  private final Clock clock;
  private final Counts counts;
  private final Guard guard;
  private final Replicator replicator;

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
    tables = new Tables(rules, digest, new Days(clock.nanos()), heap);
    counts = new Counts(tables, wait -> onWait.accept(wait.asOf(clock.nanos())));
    Verdicts verdicts = new Verdicts(tables, counts, new Visits(tables, counts), onSuspectLogin);
    guard = new Guard(tables, new Checks(tables), verdicts, clock);
    queue = new WaitQueue(guard, tables, clock, threads);
    replicator = new Replicator(tables, counts);
    controls = new Controls(guard, replicator, queue);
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
    return guard.admit(login, /* needsRoom= */ true);
  }

  /** See {@link Replicator#migrate}. */
  public void migrate(Login login) {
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
    return queue.enter(login, /* isPinned= */ false);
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
    return stripes == 0 || !login.guessable
        ? Verdict.NEUTRAL
        : tables.computeLocked(stripes, () -> guard.verdicts().abandon(login, clock.nanos()));
  }

  public boolean hasSignedIn(Login login) {
    return tables.knownAccounts.find(login.foldedAccount) != null;
  }

  /** Takes a change that another process made, no later than now; false if it does not fit. */
  public boolean receive(Change change) {
    if (change.kind() == Kind.UNLOCK || change.kind() == Kind.CLEAR) {
      controls.free(change, false);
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
