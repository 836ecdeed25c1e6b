package dev.weir.limit.lockout;

import dev.weir.caller.Group;
import java.util.concurrent.TimeUnit;

/** Where one login comes from, as its account's {@link Places} see it. */
final class Whereabouts {
  /** A client that sends its password with every request must not write its place each time. */
  private static final long RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  private long place;
  private boolean familiar;
  private boolean routine;

  long place() {
    return place;
  }

  boolean isFamiliar() {
    return familiar;
  }

  /** Whether its caller signed in there a moment ago, so that success is no news. */
  boolean isRoutine() {
    return routine;
  }

  void clear() {
    familiar = false;
    routine = false;
  }

  /** Looks the login's place up. It takes a lock only if another thread has it. */
  void find(Login login, Tables tables, Days days, long now) {
    clear();
    if (!login.mayHavePlace()) {
      return;
    }
    long high = login.caller.highOf(Group.NETWORK);
    place = Places.placeOf(login.account, high, login.caller.lowOf(Group.NETWORK), tables.hashes);
    StripeLock lock = tables.lockOf(login.foldedAccount);
    long stamp = lock.tryOptimisticRead();
    read(login, tables, days, now);
    if (!lock.validate(stamp)) {
      tables.locked(tables.stripe(login.foldedAccount), () -> read(login, tables, days, now));
    }
  }

  private void read(Login login, Tables tables, Days days, long now) {
    AccountRow account = tables.knownAccounts.find(login.foldedAccount);
    long[] places = account == null ? null : account.places;
    // Without the lock, a row that is just being added may not have its array yet.
    places = places == null ? Places.NONE : places;
    int index = Places.indexOf(places, place);
    long since = index < 0 ? Long.MAX_VALUE : now - places[index + Places.TIME];
    familiar = since < Rules.MONTH;
    routine =
        since < RENEWAL_NANOS
            && places[index + Places.ADDRESS] == login.caller.lowOf(Group.IPV4_OR_64)
            && since <= now - days.midnight(now);
  }
}
