package dev.weir.limit;

import static dev.weir.limit.Counter.ABANDONED;
import static dev.weir.limit.Counter.ACCOUNT_NEW;
import static dev.weir.limit.Counter.ACCOUNT_SUSPECT;
import static dev.weir.limit.Counter.BURST;
import static dev.weir.limit.Counter.CALLER;
import static dev.weir.limit.Counter.CREDITED;
import static dev.weir.limit.Counter.FAMILY;
import static dev.weir.limit.Counter.FIRST_TRY;
import static dev.weir.limit.Counter.HANG_UPS;
import static dev.weir.limit.Counter.OWED;
import static dev.weir.limit.Counter.PLACE;
import static dev.weir.limit.Counter.PLACE_TOTAL;
import static dev.weir.limit.Counter.PROXY;
import static dev.weir.limit.Counter.REPEAT;
import static dev.weir.limit.Counter.SITE;
import static dev.weir.limit.Counter.SUSPECT;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.Group;

/**
 * Which counters a login answers to, and what its verdict does to them. An unguarded login answers
 * to the burst rule alone. For a guarded one:
 *
 * <ol>
 *   <li>The same wrong credential for the same account from the same caller counts once.
 *   <li>From a place where its account has signed in, it answers to that place's counter alone.
 *   <li>Any other is a stranger's. It answers to the burst rule, to its caller's counter, and to
 *       its account's counter for suspect callers or that for new ones.
 *   <li>While an account has no familiar place, its counter for new callers refuses no one.
 * </ol>
 */
final class Guard {
  /** What a repeat's entry holds for as long as the credential is remembered. */
  private static final long TRIED = 1;

  /** More strikes than a key can have. */
  private static final long ALL_STRIKES = Integer.MAX_VALUE;

  private final Counters counters;
  private final Places places;
  private final Clock clock;
  private final Digest digest;

  /** Makes places the same on every replica. */
  private volatile Digest labels;

  Guard(Counters counters, Places places, Clock clock, Digest digest) {
    this.counters = counters;
    this.places = places;
    this.clock = clock;
    this.digest = digest;
    labels = digest;
  }

  Digest labels() {
    return labels;
  }

  void labelWith(Digest shared) {
    labels = shared;
  }

  /** Sets the keys that the login consults. */
  void plan(Login login) {
    login.consultNone();
    if (login.guarded) {
      planGuarded(login);
    } else {
      consultBurstRule(login);
    }
  }

  /** Nothing tells whether the gate before a report knew its account, so it counts both ways. */
  void planReported(Login login) {
    plan(login);
    if (login.familiar) {
      login.familiar = false;
      consultBurstRule(login);
      consultCallerAndAccount(login, login.plannedAt);
    }
  }

  private void planGuarded(Login login) {
    long now = clock.recentNanos();
    login.plannedAt = now;
    login.sinceVisit =
        hasPlace(login)
            ? places.sinceVisit(login.foldedAccount, placeOf(login), now)
            : Long.MAX_VALUE;
    login.familiar = Places.isFamiliar(login.sinceVisit);
    if (login.fingerprint != Login.NO_FINGERPRINT) {
      Key repeat = login.key(REPEAT);
      repeat.set(login.caller.high(), login.caller.low(), login.account, login.fingerprint);
      repeat.hasSignedIn = login.familiar;
      login.consult(repeat);
    }
    if (login.familiar) {
      Key place = key(login, PLACE, Group.NETWORK, login.account);
      place.hasSignedIn = true;
      login.consult(place);
      return;
    }
    consultBurstRule(login);
    // Refusing a credential that cannot be guessed for hours would protect nothing.
    if (login.guessable) {
      consultCallerAndAccount(login, now);
    }
  }

  private void consultBurstRule(Login login) {
    Caller caller = login.caller;
    if (login.exempt) {
      return;
    }
    login.consult(login.key(BURST).set(caller.high(), caller.low(), 0, digest));
    if (caller.isIn(Group.FAMILY)) {
      login.consult(key(login, FAMILY, Group.FAMILY, 0));
    }
    if (caller.countsWithProxy()) {
      long high = Group.PROXY.high(caller.proxyHigh(), caller.proxyLow());
      long low = Group.PROXY.low(caller.proxyHigh(), caller.proxyLow());
      login.consult(login.key(PROXY).set(high, low, 0, digest));
    }
  }

  private void consultCallerAndAccount(Login login, long now) {
    // Behind a private address, a NAT or a container's bridge may hide every client.
    if (login.caller.isPublic()) {
      login.consult(key(login, CALLER, Group.SUBSCRIBER, 0));
      if (login.caller.isIn(Group.SITE)) {
        login.consult(key(login, SITE, Group.SITE, 0));
      }
    }
    if (login.hasAccount()) {
      boolean suspect = counters.of(SUSPECT).value(suspectKey(login), now) != 0;
      Key account = accountKey(login, suspect ? ACCOUNT_SUSPECT : ACCOUNT_NEW);
      if (suspect || account.hasSignedIn) {
        login.consult(account);
      }
      // Without a fingerprint, the logins that this would hold up might all be right.
      if (!suspect && account.hasSignedIn && login.consults(REPEAT)) {
        login.consult(key(login, FIRST_TRY, Group.SUBSCRIBER, login.foldedAccount));
      }
    }
  }

  void refused(Login login) {
    if (login.stoppedBy().isAccount()) {
      counters.of(SUSPECT).fail(suspectKey(login), clock.nanos(), 1);
    }
  }

  /**
   * @param label only a success with this label clears the failure from the burst rule
   */
  void fail(Login login, long label) {
    long now = clock.nanos();
    if (login.consults(REPEAT) && counters.of(REPEAT).fail(login.key(REPEAT), now, TRIED) != 0) {
      return;
    }
    failIfConsulted(login, BURST, now, label);
    failIfConsulted(login, FAMILY, now, label);
    failIfConsulted(login, PROXY, now, label);
    if (login.consults(PLACE)) {
      counters.of(PLACE).fail(login.key(PLACE), now, 1);
      counters.of(PLACE_TOTAL).fail(placeTotalKey(login), now, 0);
    }
    if (login.guarded && login.guessable && !login.familiar) {
      failAsStranger(login, now);
    }
  }

  private void failAsStranger(Login login, long now) {
    if (login.consults(CALLER)) {
      boolean first = counters.of(OWED).fail(owedKey(login), now, 1) == 0;
      failIfConsulted(login, CALLER, now, first ? Counters.FIRST_FAILURE_STRIKES : 1);
      failIfConsulted(login, SITE, now, first ? Counters.FIRST_FAILURE_STRIKES : 1);
    }
    if (login.hasAccount()) {
      Counter account = login.consults(ACCOUNT_SUSPECT) ? ACCOUNT_SUSPECT : ACCOUNT_NEW;
      counters.of(account).fail(login.key(account), now, 1);
    }
    counters.of(SUSPECT).fail(suspectKey(login), now, 1);
  }

  private void failIfConsulted(Login login, Counter counter, long now, long amount) {
    if (login.consults(counter)) {
      counters.of(counter).fail(login.key(counter), now, amount);
    }
  }

  /**
   * @param label the account that was found right, which the login may only have claimed to be
   */
  void succeed(Login login, long label) {
    Caller caller = login.caller;
    // Holding one token must not buy guesses at anything else.
    if (label == Login.UNREADABLE || !login.guessable) {
      return;
    }
    if (caller.resettable() && !login.exempt) {
      Key burst = login.key(BURST);
      if (!login.consults(BURST)) {
        burst.set(caller.high(), caller.low(), 0, digest);
      }
      counters.of(BURST).forgive(burst, label, false);
    }
    if (login.guarded && label == login.account) {
      forgive(login);
    }
  }

  private void forgive(Login login) {
    if (login.consults(REPEAT)) {
      counters.of(REPEAT).clear(login.key(REPEAT));
    }
    if (counters.of(ABANDONED).size() > 0) {
      counters.of(ABANDONED).clear(abandonedKey(login));
    }
    // Or a neighbour could guess without end between the logins of a busy owner, or a namesake.
    if (login.consults(PLACE)
        && counters.of(PLACE).has(login.key(PLACE))
        && counters.of(PLACE_TOTAL).standing(placeTotalKey(login)) >= 0) {
      counters.of(PLACE).forgive(login.key(PLACE), ALL_STRIKES, false);
    }
    boolean firstToday =
        !places.isFresh(login.sinceVisit, login.plannedAt)
            && hasPlace(login)
            && places.visit(login.foldedAccount, placeOf(login), login.plannedAt);
    if (login.caller.isPublic()) {
      long failures = counters.of(OWED).forgive(owedKey(login), 0, false);
      long strikes = failures == 0 ? 0 : failures - 1 + Counters.FIRST_FAILURE_STRIKES;
      takeBack(login, strikes + (firstToday && earnsCredit(login) ? 1 : 0));
    }
  }

  /** Once a day, however many spellings of its name an account signs in with. */
  private boolean earnsCredit(Login login) {
    Key key = key(login, CREDITED, Group.SUBSCRIBER, login.foldedAccount);
    long today = places.day(login.plannedAt);
    long last = counters.of(CREDITED).value(key, login.plannedAt);
    counters.of(CREDITED).fail(key, login.plannedAt, today - last);
    return last != today;
  }

  private void takeBack(Login login, long strikes) {
    if (strikes > 0) {
      counters.of(CALLER).forgive(key(login, CALLER, Group.SUBSCRIBER, 0), strikes, true);
      if (login.caller.isIn(Group.SITE)) {
        counters.of(SITE).forgive(key(login, SITE, Group.SITE, 0), strikes, true);
      }
    }
  }

  /** A client that times out sends the same credential again; one that guesses sends another. */
  Abandonment abandon(Login login) {
    if (!login.guessable) {
      return Abandonment.EXCUSED;
    }
    long now = clock.nanos();
    if (login.consults(REPEAT) && login.hasAccount()) {
      Key key = abandonedKey(login);
      long first = counters.of(ABANDONED).value(key, now);
      if (first != 0) {
        boolean known =
            first == login.fingerprint || counters.of(REPEAT).value(login.key(REPEAT), now) != 0;
        return known ? Abandonment.EXCUSED : Abandonment.GUESS;
      }
      counters.of(ABANDONED).fail(key, now, login.fingerprint);
    }
    Key hangUps = key(login, HANG_UPS, Group.SUBSCRIBER, login.familiar ? login.account : 0);
    if (counters.of(HANG_UPS).standing(hangUps) < 0) {
      return Abandonment.HELD;
    }
    counters.of(HANG_UPS).fail(hangUps, now, 0);
    return Abandonment.EXCUSED;
  }

  boolean hasSignedIn(CallerId account) {
    return places.hasAny(account.low(), clock.nanos());
  }

  private static boolean hasPlace(Login login) {
    return login.hasAccount() && login.guessable && login.caller.isIn(Group.NETWORK);
  }

  private long placeOf(Login login) {
    long network = labels.of(login.caller.highOf(Group.NETWORK), login.caller.lowOf(Group.NETWORK));
    return Places.placeOf(login.account, labels.of(network, login.account));
  }

  private Key accountKey(Login login, Counter counter) {
    Key key = login.key(counter).set(CallerId.ACCOUNT_HIGH, login.foldedAccount, 0, digest);
    key.hasSignedIn = places.hasAny(login.foldedAccount, login.plannedAt);
    return key;
  }

  private Key suspectKey(Login login) {
    return key(login, SUSPECT, Group.SUBSCRIBER, 0);
  }

  private Key abandonedKey(Login login) {
    return key(login, ABANDONED, Group.SUBSCRIBER, login.account);
  }

  private Key placeTotalKey(Login login) {
    return key(login, PLACE_TOTAL, Group.NETWORK, login.account);
  }

  private Key owedKey(Login login) {
    return key(login, OWED, Group.SUBSCRIBER, login.account);
  }

  private Key key(Login login, Counter counter, Group group, long account) {
    Caller caller = login.caller;
    return login.key(counter).set(caller.highOf(group), caller.lowOf(group), account, digest);
  }
}
