package dev.weir.limit.lockout;

import static dev.weir.limit.Counter.ACCOUNT_NEW;
import static dev.weir.limit.Counter.ACCOUNT_SUSPECT;
import static dev.weir.limit.Counter.BURST;
import static dev.weir.limit.Counter.CALLER;
import static dev.weir.limit.Counter.CODE;
import static dev.weir.limit.Counter.FAMILY;
import static dev.weir.limit.Counter.PASSWORD;
import static dev.weir.limit.Counter.PLACE;
import static dev.weir.limit.Counter.PROXY;
import static dev.weir.limit.Counter.REPEAT;
import static dev.weir.limit.Counter.SITE;
import static dev.weir.limit.Counter.SUSPECT;

import dev.weir.caller.Group;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;

/**
 * Decides on a login, and holds its {@link Permit} until {@link Verdicts} has counted it. An
 * unguarded login answers to the burst rule alone. For a guarded one:
 *
 * <ol>
 *   <li>From a browser or network where its account has signed in, it answers to that place's
 *       strikes alone.
 *   <li>Any other is a stranger's. It answers to the burst rule, to its caller's strikes, to its
 *       account's strikes from suspect callers or from new ones, and to its password's strikes.
 *   <li>A one-time code is always a stranger's. Its account has strikes for codes alone.
 *   <li>A wrong credential that has been sent too often is refused by itself.
 * </ol>
 */
record Guard(Tables tables, Checks checks, Verdicts verdicts, Clock clock) {
  /**
   * Returns zero with the login's permit held, the wait of a refusal, or {@link Lockout#BUSY}.
   *
   * @param needsRoom false for the one spare permit of the {@link WaitQueue}
   */
  long admit(Login login, boolean needsRoom) {
    login.whereabouts.find(login, tables, clock.recentNanos());
    boolean familiar = login.isFamiliar();
    if ((familiar || login.answersToOneRow()) && checks.tryBeginAlone(login)) {
      return 0;
    }
    long ofPassword = familiar ? 0 : passwordStripe(login, false);
    long stripes =
        familiar ? tables.placeStripes(login) : tables.strangerStripes(login) | ofPassword;
    tables.lock(stripes);
    try {
      long now = clock.nanos();
      // Or a guess that overlaps its place's first right login would be free at that place.
      login.whereabouts.findAgain(login, tables, now);
      if (login.isFamiliar() == familiar) {
        considerAll(login, ofPassword != 0, now);
        login.check.ownPermit.busy &= needsRoom;
        return decide(login, stripes, now);
      }
    } finally {
      tables.unlock(stripes);
    }
    return admit(login, needsRoom);
  }

  private void considerAll(Login login, boolean countsPassword, long now) {
    login.check.ownPermit.begin(login.check.outer == null ? null : login.check.outer.permit());
    if (login.isFamiliar()) {
      PlaceRow place = tables.openPlace(login, login.whereabouts.place, now);
      considerRepeat(login, place, now);
      consider(login, PLACE, place, 0, now);
    } else if (login.guarded) {
      considerStranger(login, countsPassword, now);
    } else {
      considerBurstRule(login, 0, now);
    }
  }

  /**
   * The empty set where the password's strikes cannot matter. A flood of one password at made-up
   * names would otherwise queue for that password's lock.
   */
  private long passwordStripe(Login login, boolean failed) {
    if (!login.guarded || !login.guessable || login.fingerprint() == Login.NO_FINGERPRINT) {
      return 0;
    }
    boolean matters =
        failed
            ? !tables
                .lockOf(login.foldedAccount)
                .hasNoRow(tables.knownAccounts, login.foldedAccount)
            : !tables.lockOf(login.fingerprint()).hasNoRow(tables.passwords, login.fingerprint());
    return matters ? tables.stripe(login.fingerprint()) : 0;
  }

  private void considerStranger(Login login, boolean countsPassword, long now) {
    Permit permit = login.check.ownPermit;
    CallerRow address = tables.open(login.caller, Group.IPV4_OR_64, now);
    permit.include(CALLER, address);
    considerBurstRule(login, login.guessable ? address.failuresInCredit() : 0, now);
    considerRepeat(login, address, now);
    // Refusing a credential that cannot be guessed for hours would protect nothing.
    if (!login.guessable) {
      return;
    }
    // Behind a private address, a NAT or a container's bridge may hide every client.
    if (login.caller.isPublic()) {
      consider(login, CALLER, address, 0, now);
      if (login.caller.isIn(Group.SITE)) {
        consider(login, SITE, tables.open(login.caller, Group.SITE, now), 0, now);
      }
    }
    // A check that must be its caller's only one holds the caller's SUSPECT counter.
    if (permit.othersIn(SUSPECT, address) > 0) {
      permit.queueFor(CALLER);
    }
    boolean hasPlaces = false;
    if (login.foldedAccount != Login.NO_ACCOUNT) {
      AccountRow account = tables.openAccount(login.foldedAccount, now);
      hasPlaces = account.hasPlaces();
      considerAccount(login, address, account, now);
    }
    if (countsPassword) {
      considerPassword(login, hasPlaces, now);
    }
  }

  /**
   * @param spared the caller's failures that its credit would pay for, which feed no burst
   */
  private void considerBurstRule(Login login, int spared, long now) {
    if (login.exempt) {
      return;
    }
    consider(login, BURST, tables.open(login.caller, Group.SELF, now), spared, now);
    if (login.caller.isIn(Group.FAMILY)) {
      consider(login, FAMILY, tables.open(login.caller, Group.FAMILY, now), spared, now);
    }
    if (login.caller.isIn(Group.PROXY)) {
      consider(login, PROXY, tables.open(login.caller, Group.PROXY, now), 0, now);
    }
  }

  /**
   * A new caller becomes a suspect as soon as any of its checks fails, unless its credit pays for
   * that. So this check needs room among the account's suspects too, or must be its only one.
   */
  private void considerAccount(Login login, CallerRow address, AccountRow account, long now) {
    Permit permit = login.check.ownPermit;
    if (login.code || address.isSuspect()) {
      consider(login, login.code ? CODE : ACCOUNT_SUSPECT, account, 0, now);
      return;
    }
    consider(login, ACCOUNT_NEW, account, 0, now);
    if (permit.othersIn(CALLER, address) < address.failuresInCredit()) {
      return;
    } else if (permit.hasRoom(
        ACCOUNT_SUSPECT, account, failuresLeft(ACCOUNT_SUSPECT, account, now))) {
      permit.include(ACCOUNT_SUSPECT, account);
    } else if (permit.othersIn(CALLER, address) == 0) {
      permit.include(SUSPECT, address);
    } else {
      permit.queueFor(CALLER);
    }
  }

  /**
   * A password's wait holds everywhere, but only an account that has signed in adds to it. Until it
   * has a strike, those who share it need no permit.
   */
  private void considerPassword(Login login, boolean atKnownAccount, long now) {
    PasswordRow password = tables.passwords.open(login.fingerprint(), 0, now);
    if ((atKnownAccount && password.strikes != null)
        || failuresLeft(PASSWORD, password, now) == 0) {
      consider(login, PASSWORD, password, 0, now);
    } else {
      password.close(now);
    }
  }

  private void considerRepeat(Login login, SourceRow source, long now) {
    Failure known = source.refusesRepeat() ? verdicts.repeatOf(login, source) : null;
    Wait wait = known == null ? null : Tally.waitOf(known.repeats);
    if (wait != null) {
      login.check.ownPermit.refuse(REPEAT, wait, now);
    }
  }

  private void consider(Login login, Counter counter, Row row, int moreFailures, long now) {
    Permit permit = login.check.ownPermit;
    boolean hasLoneCheck =
        (counter == BURST || counter == PLACE) && checks.hasLoneCheck(row, login);
    permit.require(
        counter, row, failuresLeft(counter, row, now) + moreFailures - (hasLoneCheck ? 1 : 0));
    Tally tally = row.tally(counter);
    if (tally == null || tally.wait == null) {
      return;
    }
    // Another replica sends only the account's hash.
    if (tally.wait.account() == null && !row.isShared() && Counts.showsName(row)) {
      tally.wait = tally.wait.named(login.shownName(counter.isAccount()));
    }
    Wait wait = tally.wait;
    boolean makesSuspect = counter.isAccount() && counter != CODE && permit.waits == null;
    if (makesSuspect && permit.rowOf(CALLER) instanceof CallerRow address) {
      verdicts.markSuspect(address, now);
      wait = address.isSuspect() ? waitOfSuspects(row, now) : wait;
    }
    permit.refuse(counter, wait, now);
  }

  /** A caller that an account refuses makes its next try as a suspect, so that is its true wait. */
  private static Wait waitOfSuspects(Row account, long now) {
    Wait wait = Tally.waitOf(account.tally(ACCOUNT_SUSPECT));
    return wait != null
        ? wait
        : new Wait(ACCOUNT_NEW, null, null, now, Lockout.BUSY_WAIT_NANOS, null);
  }

  private int failuresLeft(Counter counter, Row row, long now) {
    Tally tally = row.tally(counter);
    Rule rule = tables.rules.of(counter, row);
    return tally == null
        ? rule.mostFailures()
        : tally.wait != null ? 0 : tally.failuresLeft(rule, now);
  }

  /** A token needs no permit, since no number of parallel guesses would find one. */
  private long decide(Login login, long stripes, long now) {
    Permit permit = login.check.ownPermit;
    if (permit.waitNanos == 0 && login.guessable && permit.waits == null) {
      return checks.tryBegin(login, stripes, now) ? 0 : Lockout.BUSY;
    }
    permit.close(false, false, now);
    return permit.waitNanos;
  }

  /**
   * Counts a verdict, and gives back the login's permit if it holds one.
   *
   * @param account the hash of the account that the verdict is about
   * @param admitted false for a verdict that was reported without its login having been admitted
   */
  void end(Login login, Verdict verdict, long account, boolean admitted) {
    if (verdict == Verdict.WRONG || !checks.tryEndAlone(login, verdict)) {
      count(login, verdict, account, admitted);
    }
  }

  private void count(Login login, Verdict verdict, long account, boolean admitted) {
    Permit permit = login.check.permit().holders > 0 ? login.check.permit() : null;
    // Holding one token must not buy guesses at anything else.
    boolean succeeded = verdict == Verdict.RIGHT && login.guessable;
    if (verdict != Verdict.WRONG && !succeeded && permit == null && login.check.loneKey == 0) {
      return;
    }
    long now = clock.nanos();
    if (!admitted) {
      login.whereabouts.find(login, tables, now);
    }
    long ofPassword = verdict == Verdict.WRONG ? passwordStripe(login, true) : 0;
    long stripes = tables.allStripes(login) | ofPassword | (permit == null ? 0 : permit.stripes);
    tables.lock(stripes);
    try {
      if (verdict == Verdict.WRONG) {
        // Nothing tells whether the gate before a report knew its account, so it counts both ways.
        verdicts.fail(login, account, !login.isFamiliar() || !admitted, ofPassword != 0, now);
      } else if (succeeded) {
        verdicts.succeed(login, account, now);
      }
    } finally {
      try {
        checks.end(login, verdict, now);
      } finally {
        tables.unlock(stripes);
      }
    }
  }
}
