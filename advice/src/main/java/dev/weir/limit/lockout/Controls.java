package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an operator can ask of a lockout's rows, and do to them. An account is named by a login. */
public final class Controls {
  private final Guard guard;
  private final Replicator replicator;
  private final WaitQueue queue;
  private final Tables tables;
  private final Counts counts;
  private final Clock clock;

  Controls(Guard guard, Replicator replicator, WaitQueue queue) {
    this.guard = guard;
    this.replicator = replicator;
    this.queue = queue;
    tables = guard.tables();
    counts = replicator.counts();
    clock = guard.clock();
  }

  /** Where the login would stand if it began now. It changes nothing. */
  public Standing standing(Login login) {
    List<Wait> waits = new ArrayList<>();
    login.check.ownPermit.waits = waits;
    guard.admit(login, /* needsRoom= */ true);
    Consumer<SourceRow> addRepeats =
        row -> {
          for (Failure failure = row.newest; failure != null; failure = failure.older) {
            Wait wait = Tally.waitOf(failure.repeats);
            if (wait != null
                && (login.caller.id().equals(wait.caller()) || row.key == login.whereabouts.place)
                && (!login.hasAccount() || failure.account == login.account)) {
              waits.add(wait.asOf(clock.nanos()));
            }
          }
        };
    tables.forEach(sources(), Row.WAITING, clock.nanos(), addRepeats);
    return new Standing(login.isFamiliar(), waits, login.check.ownPermit.failuresLeft);
  }

  public List<Wait> waits() {
    List<Wait> waits = new ArrayList<>();
    long now = clock.nanos();
    tables.forEach(tables.all, Row.WAITING, now, addingWaitsTo(waits, now));
    return waits;
  }

  /** The waits of an account and of its familiar places. */
  public List<Wait> waitsOf(Login named) {
    List<Wait> waits = new ArrayList<>();
    long now = clock.nanos();
    tables.update(CallerId.account(named.foldedAccount), now, addingWaitsTo(waits, now));
    tables.forEachPlace(CallerId.account(named.foldedAccount), now, addingWaitsTo(waits, now));
    return waits;
  }

  private static Consumer<Row> addingWaitsTo(List<Wait> waits, long now) {
    return row -> row.forEachWait(wait -> waits.add(wait.asOf(now)));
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
    tables.forEach(List.of(tables.callers, tables.groups), Row.LOWEST, now, count);
  }

  /** Makes a login's network familiar without a verdict; false if there is no room for it. */
  public boolean trust(Login login) {
    Visits visits = guard.verdicts().visits();
    return login.mayHavePlace()
        && tables.computeLocked(
            tables.stripe(login.foldedAccount), () -> visits.trust(login, clock.nanos()));
  }

  /** Whether its name has a familiar place, as it is spelt. */
  public boolean hasAnyPlace(Login named) {
    return Places.hasSpelling(tables.placesOf(named.foldedAccount), named.exactName());
  }

  /** Ends all familiar places of an account, and returns how many it had. */
  public int forgetPlaces(Login named) {
    Change change = Change.forget(named.foldedAccount, clock.nanos());
    counts.publish(change);
    return replicator.forget(change, change.at()).length / Places.LENGTH;
  }

  /**
   * Forgets all that is counted against a caller and its groups, and takes back their permits.
   * Tells whether a wait ended or a permit was out.
   */
  public boolean unlock(CallerId caller) {
    return unlockAll(Stream.of(Group.values()).map(caller::group).filter(Objects::nonNull));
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
    tables.forEach(sources(), Row.EMPTY, clock.nanos(), lister);
    return unlockAll(ids.stream());
  }

  /** The same for an account and its familiar places, under any spelling of its name. */
  public boolean unlockAccount(Login named) {
    return unlockAll(Stream.of(named.foldedAccount, named.account).map(CallerId::account));
  }

  private boolean unlockAll(Stream<CallerId> ids) {
    boolean freed = false;
    for (CallerId id : ids.distinct().toList()) {
      freed |= free(new Change(Kind.UNLOCK, clock.nanos(), Counter.BURST, id, 0, 0), true);
    }
    queue.serveAll();
    return freed;
  }

  /** Forgets every count and permit. Familiar places and credit stay. */
  public void clear() {
    free(Change.clear(clock.nanos()), true);
    queue.serveAll();
  }

  /**
   * Forgets what was counted no later than the unlock.
   *
   * @param isOwn whether it was made here: then it is published, and takes permits back too
   * @return whether a wait ended or a permit was out
   */
  boolean free(Change unlock, boolean isOwn) {
    if (isOwn) {
      counts.publish(unlock);
    }
    long now = clock.nanos();
    AtomicBoolean freed = new AtomicBoolean();
    Consumer<Row> free =
        row -> {
          boolean hadChecks =
              isOwn && !row.isShared() && row.revoke(guard.checks().unlocks.incrementAndGet());
          if (row.forget(isOwn ? clock.nanos() : unlock.at()) || hadChecks) {
            freed.set(true);
          }
        };
    CallerId id = unlock.caller();
    if (unlock.kind() == Kind.CLEAR) {
      tables.forEach(tables.all, Row.EMPTY, now, free);
      return freed.get();
    }
    tables.update(id, now, free);
    if (id.mayBePlace()) {
      tables.forEachPlace(
          id,
          now,
          place -> {
            free.accept(place);
            // What a cluster has stored for the place may be under another spelling of the name.
            if (isOwn && place.strikes != null) {
              counts.takeBackStrikes(Counter.PLACE, place, 1, now);
            }
          });
    }
    if (id.isAccount()) {
      Consumer<CallerRow> freeRepeats =
          caller -> {
            if (caller.removeFailures(any -> any.account == id.low() && any.repeats != null)) {
              freed.set(true);
            }
          };
      tables.forEach(List.of(tables.callers, tables.groups), Row.WAITING, now, freeRepeats);
    }
    return freed.get();
  }

  private List<RowTable<? extends SourceRow>> sources() {
    return List.of(tables.callers, tables.groups, tables.places);
  }
}
