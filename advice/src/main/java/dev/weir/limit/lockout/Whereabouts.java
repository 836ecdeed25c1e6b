package dev.weir.limit.lockout;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where one login comes from, as its account's {@link Places} see it. */
final class Whereabouts {
  /** A client that sends its password with every request must not write its place each time. */
  private static final long RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  long network;

  /** Zero if the login has none. */
  long browser;

  /** The place that it answers to if it is familiar: its browser, or else its network. */
  long place;

  boolean familiar;

  /** Whether its account signed in there a moment ago, so that success is no news. */
  boolean routine;

  private boolean trustsProxy;

  void clear() {
    familiar = false;
    routine = false;
  }

  /** Looks the login's places up. It takes a lock only if another thread has it. */
  void find(Login login, Tables tables, long now) {
    clear();
    if (!login.mayHavePlace()) {
      return;
    }
    long name = login.exactName();
    network = networkOf(login, tables);
    browser =
        login.browser == 0
            ? 0
            : Places.placeOf(name, CallerId.BROWSER, login.browser, tables.hashes);
    if (login.code) {
      return;
    }
    trustsProxy = login.caller.countsWithProxy() && hasCredit(login.caller, tables);
    StripeLock lock = tables.lockOf(login.foldedAccount);
    long stamp = lock.tryOptimisticRead();
    read(login, tables, now);
    if (!lock.validate(stamp)) {
      tables.locked(tables.stripe(login.foldedAccount), () -> read(login, tables, now));
    }
  }

  /** Looks a stranger's places up again, while the account's lock is held. */
  void findAgain(Login login, Tables tables, long now) {
    if (!familiar && !login.code && login.mayHavePlace()) {
      read(login, tables, now);
    }
  }

  /** Whether a right login has come through the caller's proxy, as through any real one. */
  private static boolean hasCredit(Caller caller, Tables tables) {
    long key = tables.keyOf(caller, Group.PROXY);
    long stamp = tables.lockOf(key).tryOptimisticRead();
    return (isInCredit(tables.groups.find(key)) && tables.lockOf(key).validate(stamp))
        || tables.computeLocked(tables.stripe(key), () -> isInCredit(tables.groups.find(key)));
  }

  private static boolean isInCredit(@Nullable CallerRow proxy) {
    return proxy != null && proxy.isInCredit();
  }

  private void read(Login login, Tables tables, long now) {
    long[] places = tables.placesOf(login.foldedAccount);
    int index = browser == 0 ? -1 : liveIndexOf(places, browser, now);
    place = index < 0 ? network : browser;
    if (index < 0) {
      index = liveIndexOf(places, network, now);
    }
    int marks = index < 0 ? 0 : Places.marksAt(places, index);
    familiar = index >= 0 && (place == browser || isCredible(login.caller, marks));
    long since = familiar ? now - places[index + Places.TIME] : Long.MAX_VALUE;
    routine =
        since < RENEWAL_NANOS
            && (browser == 0 || (marks & Places.RETURNED) != 0)
            && hasNothingToClear(login.caller, Places.addressAt(places, index), tables)
            && since <= now - tables.days.midnight(now);
  }

  /**
   * The last visit has cleared its own address. A client with a pool of addresses comes back from
   * another of that network, which needs no clearing either if it has no row.
   */
  private static boolean hasNothingToClear(Caller caller, int lastAddress, Tables tables) {
    int difference = lastAddress ^ addressOf(caller);
    if (difference == 0 || difference >>> Byte.SIZE != 0) {
      return difference == 0;
    }
    long key = tables.keyOf(caller, Group.IPV4_OR_64);
    return tables.lockOf(key).hasNoRow(tables.tableOf(caller.highOf(Group.IPV4_OR_64)), key);
  }

  /**
   * A peer that may be forging its header could try every network until one is familiar. So its
   * word counts only for a place that a proxy has named before, or of which nothing is known.
   */
  private boolean isCredible(Caller caller, int marks) {
    return !caller.countsWithProxy()
        || (marks & (Places.FIRSTHAND | Places.HEARSAY)) == 0
        || (trustsProxy && (marks & Places.HEARSAY) != 0);
  }

  private static int liveIndexOf(long[] places, long place, long now) {
    int index = Places.indexOf(places, place);
    boolean isLive =
        index >= 0
            && now - places[index + Places.TIME] < Places.lifetime(Places.marksAt(places, index));
    return isLive ? index : -1;
  }

  static long networkOf(Login login, Tables tables) {
    long high = login.caller.highOf(Group.NETWORK);
    return Places.placeOf(
        login.exactName(), high, login.caller.lowOf(Group.NETWORK), tables.hashes);
  }

  static int addressOf(Caller caller) {
    return Places.shortAddress(caller.lowOf(Group.IPV4_OR_64));
  }
}
