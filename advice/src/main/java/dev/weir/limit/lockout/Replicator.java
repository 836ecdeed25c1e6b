package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a lockout's rows into {@link Change}s, and another process's changes into rows. What is
 * made of a credential's fingerprint is left out.
 */
record Replicator(Tables tables, Counts counts) {
  /** Takes a visit, or a change to a counter; false if it does not fit that counter. */
  boolean receive(Change change, long now) {
    Counter counter = change.counter();
    CallerId id = change.caller();
    if (change.kind() == Kind.VISIT) {
      tables.locked(tables.stripe(id.low()), () -> receiveVisit(change, now));
    } else if (change.kind() == Kind.FORGET) {
      forget(change, now);
    } else if (counter == Counter.REPEAT
        || counter == Counter.PASSWORD
        || counter.isWindow() == change.isLevel()
        || counter.isAccount() != id.isAccount()) {
      return false;
    } else if (counter == Counter.PLACE) {
      long key = Places.placeOf(change.label(), id.high(), id.low(), tables.hashes);
      tables.locked(
          tables.stripe(key),
          () -> {
            Row row = tables.openPlace(key, change.label(), id.high(), id.low(), id.origin(), now);
            receive(change, row, now);
            row.close(now);
          });
    } else {
      tables.update(id, now, row -> receive(change, row, now));
    }
    return true;
  }

  /** Returns the places that the account had until then, which it has no more. */
  long[] forget(Change change, long now) {
    long key = change.caller().low();
    return tables.computeLocked(
        tables.stripe(key),
        () -> {
          AccountRow account = tables.openAccount(key, now);
          long[] before = account.places;
          account.places = Places.visitedAfter(before.clone(), change.at(), now);
          account.close(now);
          return before;
        });
  }

  /**
   * Files the places that a release stored for a name like "josé" or "042" under the hash it has
   * now.
   */
  void migrate(long formerAccount, long account, long now) {
    if (tables.knownAccounts.find(formerAccount) == null) {
      return;
    }
    Change moved = Change.forget(formerAccount, now);
    long[] places = forget(moved, now);
    for (int i = 0; i < places.length; i += Places.LENGTH) {
      Change visit = visitOf(CallerId.account(account), places, i);
      receive(visit, now);
      counts.publish(visit);
    }
    counts.publish(moved);
  }

  private static Change visitOf(CallerId account, long[] places, int index) {
    return new Change(
        Kind.VISIT,
        places[index + Places.TIME],
        Counter.PLACE,
        account,
        places[index],
        Places.marksAt(places, index));
  }

  private void receiveVisit(Change visit, long now) {
    int marks = (int) visit.amount();
    boolean isLive = now - visit.at() < Places.lifetime(marks);
    AccountRow account = isLive ? tables.openKnownAccount(visit.caller().low(), now) : null;
    if (account != null) {
      int index = Places.indexFor(account.places, visit.label(), marks, visit.at());
      account.visit(index, visit.label(), visit.at(), marks, 0);
      account.close(now);
    }
  }

  private void receive(Change change, Row row, long now) {
    Counter counter = change.counter();
    if (row.isShared() && (change.kind() == Kind.SET || change.kind() == Kind.RESET)) {
      return;
    }
    if (!(row instanceof CallerRow caller)
        || counter == Counter.CALLER
        || counter == Counter.SITE) {
      Strikes strikes = row.strikes(counter);
      boolean raises = change.kind() == Kind.RAISE;
      long nanos =
          strikes.merge(tables.rules.of(counter, row), change.at(), change.amount(), raises);
      counts.startWait(counter, row, strikes, strikes.at, nanos, null);
    } else if (counter == Counter.OWED) {
      receiveOwed(change, caller);
    } else if (counter != Counter.SUSPECT) {
      receiveInWindow(change, caller, now);
    } else if (!caller.suspect || change.at() - caller.suspectSince >= 0) {
      caller.suspect = change.amount() > 0;
      caller.suspectSince = change.at();
    }
  }

  /** Replicas share the number of failures, of which the first cost one strike more. */
  private static void receiveOwed(Change change, CallerRow caller) {
    long missing = change.amount() + 1 - caller.owed(change.label());
    if (change.amount() == 0) {
      caller.removeFailures(any -> any.account == change.label() && change.at() - any.at >= 0);
    } else if (missing > 0) {
      Failure failure = new Failure(change.label(), Login.NO_FINGERPRINT, change.at());
      failure.strikes = (short) Math.min(missing, Short.MAX_VALUE);
      caller.remember(failure);
    }
  }

  private void receiveInWindow(Change change, CallerRow caller, long now) {
    Window window = caller.window();
    long at = change.at();
    if (change.kind() == Kind.RESET) {
      window.forgive(at, change.label());
    } else if (change.kind() == Kind.FAILURE) {
      if (now - at < tables.rules.burst.periodNanos()) {
        counts.addFailure(change.counter(), caller, change.label(), null, at);
      }
    } else {
      // Of two waits, the one that ends later stands. One that is over still used failures up.
      CallerId id = caller.isShared() ? null : change.caller();
      Wait theirs = new Wait(change.counter(), id, null, at, change.amount(), null);
      boolean isLive = theirs.remaining(now) > 0;
      window.forgetFailures(at, isLive);
      if (isLive && (window.wait == null || theirs.remaining(now) > window.wait.remaining(now))) {
        window.wait = theirs;
      }
    }
  }

  /**
   * What one stripe holds, as changes that may be received twice; null past the last stripe. The
   * failures of a window that has started no wait are left out.
   */
  @Nullable List<Change> republish(int stripe, long now) {
    if (stripe >= tables.stripes) {
      return null;
    }
    List<Change> changes = new ArrayList<>();
    Consumer<Row> lister = row -> republish(row, changes);
    tables.locked(
        1L << stripe, () -> tables.all.forEach(in -> in.forEach(stripe, Row.LOWEST, now, lister)));
    return changes;
  }

  private void republish(Row row, List<Change> changes) {
    if (row.isShared()) {
      return;
    }
    CallerId id = row.id();
    if (row instanceof AccountRow account) {
      long[] places = account.places;
      for (int i = 0; i < places.length; i += Places.LENGTH) {
        changes.add(visitOf(id, places, i));
      }
      republishLevel(Counter.ACCOUNT_NEW, row, changes);
      republishLevel(Counter.ACCOUNT_SUSPECT, row, changes);
      republishLevel(Counter.CODE, row, changes);
    } else if (row instanceof CallerRow caller) {
      republishLevel(id.isSite() ? Counter.SITE : Counter.CALLER, row, changes);
      Wait wait = Tally.waitOf(caller.window);
      if (wait != null) {
        changes.add(
            new Change(Kind.LOCK, wait.since(), wait.counter(), id, 0, wait.remainingNanos()));
      }
      if (caller.suspect) {
        changes.add(new Change(Kind.SET, caller.suspectSince, Counter.SUSPECT, id, 0, 1));
      }
      for (Failure failure = caller.newest; failure != null; failure = failure.older) {
        long account = failure.account;
        if (failure == caller.findFailure(any -> any.account == account && any.strikes > 0)) {
          changes.add(
              new Change(
                  Kind.SET, failure.at, Counter.OWED, id, account, caller.owed(account) - 1));
        }
      }
    } else if (row instanceof PlaceRow) {
      republishLevel(Counter.PLACE, row, changes);
    }
  }

  private void republishLevel(Counter counter, Row row, List<Change> changes) {
    if (row.tally(counter) instanceof Strikes strikes) {
      // A replica that has not caught up yet must not lower the others' strikes.
      changes.add(
          counts.levelOf(strikes.isCredit() ? Kind.SET : Kind.RAISE, counter, row, strikes));
    }
  }
}
