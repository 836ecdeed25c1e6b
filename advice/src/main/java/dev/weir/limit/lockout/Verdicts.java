package dev.weir.limit.lockout;

import static dev.weir.limit.Counter.ACCOUNT_NEW;
import static dev.weir.limit.Counter.ACCOUNT_SUSPECT;
import static dev.weir.limit.Counter.BURST;
import static dev.weir.limit.Counter.CALLER;
import static dev.weir.limit.Counter.CODE;
import static dev.weir.limit.Counter.FAMILY;
import static dev.weir.limit.Counter.OWED;
import static dev.weir.limit.Counter.PASSWORD;
import static dev.weir.limit.Counter.PLACE;
import static dev.weir.limit.Counter.PROXY;
import static dev.weir.limit.Counter.REPEAT;
import static dev.weir.limit.Counter.SITE;
import static dev.weir.limit.Counter.SUSPECT;

import dev.weir.caller.Caller;
import dev.weir.caller.Group;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a verdict does to a login's rows. The {@link Guard} holds their locks meanwhile. */
record Verdicts(Tables tables, Counts counts, Visits visits, Consumer<Login> onSuspectLogin) {
  /** A flood that only keeps its callers suspect must not be an event for each request. */
  private static final long SUSPECT_RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  /**
   * @param account only a success at this account clears the failure from the burst rule
   * @param countsPassword whether its password's row is locked too
   */
  void fail(Login login, long account, boolean asStranger, boolean countsPassword, long now) {
    if (!login.guarded) {
      feedBurstRule(login, account, false, null, now);
      return;
    }
    SourceRow source = openSource(login, asStranger, now);
    Failure known = repeatOf(login, source);
    if (known != null) {
      addRepeat(login, source, known, now);
    } else {
      Failure failure = new Failure(login.account, login.guess(tables.digest), now);
      source.remember(failure);
      if (login.isFamiliar()) {
        visits.addFailure(login, now);
        addStrikes(PLACE, tables.openPlace(login, login.whereabouts.place, now), 1, login, now);
      }
      if (source instanceof CallerRow address && login.guessable) {
        failAsStranger(login, address, failure, account, countsPassword);
      } else if (asStranger) {
        feedBurstRule(login, account, false, source, now);
      }
    }
    source.close(now);
  }

  /** A wrong credential that is known is no further guess. */
  private void addRepeat(Login login, SourceRow source, Failure known, long now) {
    if (known.repeats == null) {
      known.repeats = new Window();
      known.repeats.add(tables.rules.burst, known.at, 0);
      known.repeats.age(tables.rules.burst, now);
    }
    known.at = now;
    source.remember(known);
    long nanos = known.repeats.add(tables.rules.burst, now, 0);
    counts.startWait(REPEAT, source, known.repeats, now, nanos, login);
  }

  /**
   * A proxy that may be lying can name any address, so no address's credit spares the proxy.
   *
   * @param held a row that is open already, and stays so
   */
  private void feedBurstRule(
      Login login, long account, boolean inCredit, @Nullable Row held, long now) {
    if (login.exempt || login.sparesCaller) {
      return;
    } else if (!inCredit) {
      addFailure(login, BURST, Group.SELF, account, held, now);
      addFailure(login, FAMILY, Group.FAMILY, account, held, now);
    }
    addFailure(login, PROXY, Group.PROXY, account, held, now);
  }

  private void addFailure(
      Login login, Counter counter, Group group, long account, @Nullable Row held, long now) {
    if (login.caller.isIn(group)) {
      CallerRow row = tables.open(login.caller, group, now);
      counts.addFailure(counter, row, account, login, now);
      if (row != held) {
        row.close(now);
      }
    }
  }

  private void failAsStranger(
      Login login, CallerRow address, Failure failure, long named, boolean countsPassword) {
    long now = failure.at;
    Permit permit = login.check.permit();
    Counter ofAccount = login.code ? CODE : address.isSuspect() ? ACCOUNT_SUSPECT : ACCOUNT_NEW;
    if (permit.holders > 0 && !login.code && permit.rowOf(ofAccount) == null) {
      // The caller has become a suspect, or ceased to be one. Its permit tells where it has room.
      ofAccount = ofAccount == ACCOUNT_NEW ? ACCOUNT_SUSPECT : ACCOUNT_NEW;
    }
    if (login.sparesCaller) {
      addStrikes(ofAccount, tables.openAccount(login.foldedAccount, now), 1, login, now);
      return;
    }
    int owed = address.owed(login.account);
    int strikes = owed == 0 ? Rules.FIRST_FAILURE_STRIKES : 1;
    boolean inCredit = address.strikes != null && address.strikes.hasCreditAbove(strikes);
    failure.strikes = (short) strikes;
    markSuspect(address, now);
    counts.publish(Kind.RAISE, OWED, address, now, login.account, owed + strikes - 1);
    // The burst rule comes first, since its wait makes that of the strikes no news.
    feedBurstRule(login, named, inCredit, address, now);
    counts.addStrikes(CALLER, address, strikes, login, now);
    if (login.caller.isPublic() && login.caller.isIn(Group.SITE)) {
      addStrikes(SITE, tables.open(login.caller, Group.SITE, now), strikes, login, now);
    }
    if (login.foldedAccount != Login.NO_ACCOUNT) {
      AccountRow account = tables.openAccount(login.foldedAccount, now);
      boolean isKnown = account.hasPlaces();
      addStrikes(ofAccount, account, 1, login, now);
      // Junk names cost nothing, so they must not let anyone bar a password.
      if (isKnown && countsPassword) {
        strikePassword(login, now);
      }
    }
  }

  /** A spray is many accounts, so no one can bar a password by sending it to their own. */
  private void strikePassword(Login login, long now) {
    PasswordRow password = tables.passwords.open(login.fingerprint(), 0, now);
    if (password.isShared() || !password.wasTriedAt(login.foldedAccount)) {
      password.noteTryAt(login.foldedAccount, tables.rules.account.free());
      counts.addStrikes(PASSWORD, password, 1, login, now);
    }
    password.close(now);
  }

  private void addStrikes(Counter counter, Row row, int strikes, Login login, long now) {
    counts.addStrikes(counter, row, strikes, login, now);
    row.close(now);
  }

  void markSuspect(CallerRow address, long now) {
    if (!address.suspect || now - address.suspectSince >= SUSPECT_RENEWAL_NANOS) {
      address.suspect = true;
      address.suspectSince = now;
      counts.publish(Kind.RAISE, SUSPECT, address, now, 0, 1);
    }
  }

  /**
   * @param account the account that was found right, which the login may only have claimed to be
   */
  void succeed(Login login, long account, long now) {
    if (account == Login.UNREADABLE_ACCOUNT || login.ambiguous) {
      return;
    }
    CallerRow own = login.exempt ? null : tables.find(login.caller, Group.SELF);
    if (own != null && own.window != null && login.caller.resettable()) {
      own = tables.open(login.caller, Group.SELF, now);
      if (own.window != null && own.window.forgive(now, account)) {
        counts.publish(Kind.RESET, BURST, own, now, account, 0);
      }
      own.close(now);
    }
    if (login.guarded && account == login.account) {
      Whereabouts where = login.whereabouts;
      if (login.isFamiliar()) {
        clearPlace(login, where.place, now);
      } else if (login.code && login.mayHavePlace()) {
        // A reset of the password must let the owner in, wherever they have been failing.
        clearPlace(login, where.network, now);
        clearPlace(login, where.browser == 0 ? where.network : where.browser, now);
      }
      boolean earnsCredit = login.mayHavePlace() && visits.add(login, now);
      CallerRow address = tables.find(login.caller, Group.IPV4_OR_64);
      if (earnsCredit || (address != null && address.newest != null)) {
        takeBackStrikes(login, earnsCredit, now);
      }
      if (login.mayHavePlace() && login.caller.isIn(Group.PROXY)) {
        // A proxy's credit makes its word on a caller's network count.
        CallerRow proxy = tables.open(login.caller, Group.PROXY, now);
        counts.takeBackStrikes(CALLER, proxy, earnsCredit || !proxy.isInCredit() ? 1 : 0, now);
        proxy.close(now);
      }
    }
  }

  private void clearPlace(Login login, long key, long now) {
    if (tables.places.find(key) == null) {
      return;
    }
    PlaceRow place = tables.openPlace(login, key, now);
    Failure own = repeatOf(login, place);
    place.removeFailures(known -> known == own || known.abandoned);
    // Or a neighbour could guess without end between the logins of a busy owner, or a namesake.
    if (place.strikes != null && visits.mayClear(login, now)) {
      counts.takeBackStrikes(PLACE, place, Integer.MAX_VALUE, now);
    }
    place.close(now);
  }

  private void takeBackStrikes(Login login, boolean earnsCredit, long now) {
    Caller caller = login.caller;
    CallerRow address = tables.open(caller, Group.IPV4_OR_64, now);
    int owed = address.owed(login.account);
    address.removeFailures(known -> known.account == login.account);
    if (owed > 0) {
      counts.publish(Kind.SET, OWED, address, now, login.account, 0);
    }
    int strikes = owed + (earnsCredit ? 1 : 0);
    counts.takeBackStrikes(CALLER, address, strikes, now);
    if (!login.isFamiliar() && !login.code && login.mayHavePlace() && address.isTryingAccounts()) {
      onSuspectLogin.accept(login);
    }
    address.close(now);
    if (strikes > 0 && caller.isPublic() && caller.isIn(Group.SITE)) {
      CallerRow site = tables.open(caller, Group.SITE, now);
      counts.takeBackStrikes(SITE, site, strikes, now);
      site.close(now);
    }
  }

  /**
   * The verdict on a login that has had none in time. A client that times out sends the same
   * credential again, and one that guesses sends another.
   *
   * @return null if its caller hangs up so often that the login should keep its permit
   */
  @Nullable Verdict abandon(Login login, long now) {
    SourceRow source = openSource(login, !login.isFamiliar(), now);
    try {
      long fingerprint = login.ambiguous ? Login.NO_FINGERPRINT : login.fingerprint();
      if (login.guarded && login.hasAccount() && fingerprint != Login.NO_FINGERPRINT) {
        Failure first = source.findFailure(any -> any.abandoned && any.account == login.account);
        if (first != null) {
          boolean known = first.fingerprint == fingerprint || repeatOf(login, source) != null;
          return known ? Verdict.NEUTRAL : Verdict.WRONG;
        }
        first = new Failure(login.account, fingerprint, now);
        first.abandoned = true;
        source.remember(first);
      }
      boolean tooOften = Tally.isWaiting(source.hangUps);
      source.hangUps = Window.addQuietly(source.hangUps, tables.rules.hangUps, now);
      return tooOften ? null : Verdict.NEUTRAL;
    } finally {
      source.close(now);
    }
  }

  private SourceRow openSource(Login login, boolean asStranger, long now) {
    return asStranger
        ? tables.open(login.caller, Group.IPV4_OR_64, now)
        : tables.openPlace(login, login.whereabouts.place, now);
  }

  @Nullable Failure repeatOf(Login login, SourceRow source) {
    long guess = source.newest == null ? Login.NO_FINGERPRINT : login.guess(tables.digest);
    return guess == Login.NO_FINGERPRINT
        ? null
        : source.findFailure(known -> known.fingerprint == guess);
  }
}
