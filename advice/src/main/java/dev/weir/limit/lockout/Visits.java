package dev.weir.limit.lockout;

import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;

/** Makes places familiar, and tells the other replicas. Its caller holds the account's lock. */
record Visits(Tables tables, Counts counts) {
  /** Notes a right login at its network and browser, and tells whether it earns a day's credit. */
  boolean add(Login login, long now) {
    AccountRow account = tables.openKnownAccount(login.foldedAccount, now);
    if (account == null) {
      return false;
    }
    int address = Whereabouts.addressOf(login.caller);
    boolean isFirstToday =
        !Places.hasVisitSince(account.places, address, tables.days.midnight(now));
    int witness = login.caller.countsWithProxy() ? Places.HEARSAY : Places.FIRSTHAND;
    boolean tookNoneOfToday = visit(account, login.whereabouts.network, witness, address, now);
    long browser = login.whereabouts.browser;
    if (browser != 0) {
      boolean returned = login.browserSentBack || Places.indexOf(account.places, browser) >= 0;
      visit(account, browser, Places.BROWSER | (returned ? Places.RETURNED : 0), address, now);
    }
    account.close(now);
    // To push out one of today's visits earns nothing, or an account could earn without end.
    return isFirstToday && tookNoneOfToday;
  }

  /** Makes the login's network a settled place on an operator's word; false if it found no room. */
  boolean trust(Login login, long now) {
    AccountRow account = tables.openKnownAccount(login.foldedAccount, now);
    if (account == null) {
      return false;
    }
    long place = Whereabouts.networkOf(login, tables);
    int index = Places.indexFor(account.places, place, Places.SETTLED, now);
    account.visit(index, place, now, Places.SETTLED, 0);
    counts.publish(Kind.VISIT, Counter.PLACE, account, now, place, Places.SETTLED);
    account.close(now);
    return index >= 0;
  }

  /** False if the place found no room, or took that of a visit of today. */
  private boolean visit(AccountRow account, long place, int seen, int address, long now) {
    long[] places = account.places;
    int index = Places.indexFor(places, place, seen, now);
    boolean isTaken = index >= 0 && index < places.length;
    boolean isKnown = isTaken && places[index] == place;
    boolean replacesToday = isTaken && places[index + Places.TIME] - tables.days.midnight(now) >= 0;
    // A client that keeps no cookies has a new id at each login, and must not cause a write.
    boolean mayBeNew =
        !hasFailedTooOften(account, now) && !(replacesToday && Places.isNewBrowser(seen));
    if (index < 0 || !(isKnown || mayBeNew)) {
      return false;
    }
    int before = isKnown ? Places.marksAt(places, index) : 0;
    int marks = before | seen | (isKnown && !replacesToday ? Places.SETTLED : 0);
    if (!replacesToday || marks != before) {
      counts.publish(Kind.VISIT, Counter.PLACE, account, now, place, marks);
    }
    account.visit(index, place, now, marks, address);
    return !replacesToday;
  }

  /** Counts a failure at one of the account's familiar places. */
  void addFailure(Login login, long now) {
    AccountRow account = tables.knownAccounts.find(login.foldedAccount);
    if (account != null) {
      account.addFailureOn(tables.days.numberOf(now));
    }
  }

  /** Whether right logins still clear the strikes of the account's places today. */
  boolean mayClear(Login login, long now) {
    AccountRow account = tables.knownAccounts.find(login.foldedAccount);
    return account == null || !hasFailedTooOften(account, now);
  }

  private boolean hasFailedTooOften(AccountRow account, long now) {
    return account.failuresOn(tables.days.numberOf(now)) >= tables.rules.dailyFailures;
  }
}
