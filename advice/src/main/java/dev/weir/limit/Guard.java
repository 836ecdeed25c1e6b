package dev.weir.limit;

import static dev.weir.limit.Counter.ACCOUNT_NEW;
import static dev.weir.limit.Counter.ACCOUNT_SUSPECT;
import static dev.weir.limit.Counter.BURST;
import static dev.weir.limit.Counter.CALLER;
import static dev.weir.limit.Counter.FAMILY;
import static dev.weir.limit.Counter.PLACE;
import static dev.weir.limit.Counter.PROXY;
import static dev.weir.limit.Counter.REPEAT;
import static dev.weir.limit.Counter.SITE;
import static dev.weir.limit.Counter.SUSPECT;

import dev.weir.caller.Caller;
import dev.weir.caller.Group;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides on a login, and holds its {@link Permit} until {@link Verdicts} has counted it. An
 * unguarded login answers to the burst rule alone. For a guarded one:
 *
 * <ol>
 *   <li>From a place where its account has signed in, it answers to that place's strikes alone.
 *   <li>Any other is a stranger's. It answers to the burst rule, to its caller's strikes, and to
 *       its account's strikes from suspect callers or from new ones.
 *   <li>Either way, a wrong credential that has been sent too often is refused by itself.
 * </ol>
 */
final class Guard {
  /** A client that sends its password with every request must not write its place each time. */
  private static final long RENEWAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Tables tables;
  private final Checks checks;
  private final Verdicts verdicts;
  private final Clock clock;

  Guard(Tables tables, Checks checks, Verdicts verdicts, Clock clock) {
    this.tables = tables;
    this.checks = checks;
    this.verdicts = verdicts;
    this.clock = clock;
  }

  /** Returns zero with the login's permit held, the wait of a refusal, or {@link Lockout#BUSY}. */
  long admit(Login login) {
    long now = clock.recentNanos();
    boolean familiar = findPlace(login, now);
    if ((login.routine || login.answersToOneRow()) && checks.tryBeginAlone(login)) {
      return 0;
    }
    long stripes = familiar ? tables.placeStripes(login) : tables.strangerStripes(login);
    tables.lock(stripes);
    try {
      login.ownPermit.begin(login.outer == null ? null : login.outer.permit());
      if (familiar) {
        PlaceRow place = tables.openPlace(login, now);
        considerRepeat(login, place);
        consider(login, PLACE, place, place.strikes, tables.rules.place);
      } else {
        considerBurstRule(login, now);
        considerStranger(login, now);
      }
      return decide(login, stripes, now);
    } finally {
      tables.unlock(stripes);
    }
  }

  /** Tells whether the login's place is familiar. It takes a lock only if another thread has it. */
  private boolean findPlace(Login login, long now) {
    login.familiar = false;
    login.routine = false;
    if (!login.mayHavePlace()) {
      return false;
    }
    long high = login.caller.highOf(Group.NETWORK);
    long low = login.caller.lowOf(Group.NETWORK);
    login.place = Places.placeOf(login.account, high, low, tables.hashes);
    StripeLock lock = tables.lockOf(login.foldedAccount);
    long stamp = lock.tryOptimisticRead();
    readPlace(login, now);
    if (!lock.validate(stamp)) {
      tables.locked(tables.stripe(login.foldedAccount), () -> readPlace(login, now));
    }
    return login.familiar;
  }

  private void readPlace(Login login, long now) {
    AccountRow account = tables.knownAccounts.find(login.foldedAccount);
    long[] places = account == null ? null : account.places;
    // Without the lock, a row that is just being added may not have its array yet.
    places = places == null ? Places.NONE : places;
    int index = Places.indexOf(places, login.place);
    long since = index < 0 ? Long.MAX_VALUE : now - places[index + Places.TIME];
    login.familiar = since < Rules.MONTH;
    login.routine =
        since < RENEWAL_NANOS
            && places[index + Places.ADDRESS] == login.caller.lowOf(Group.IPV4_OR_64)
            && since <= verdicts.timeOfDay(now);
  }

  private void considerBurstRule(Login login, long now) {
    if (login.exempt) {
      return;
    }
    Caller caller = login.caller;
    CallerRow own = tables.open(caller, Group.SELF, now);
    consider(login, BURST, own, own.window, tables.rules.burst);
    if (caller.isIn(Group.FAMILY)) {
      CallerRow family = tables.open(caller, Group.FAMILY, now);
      consider(login, FAMILY, family, family.window, tables.rules.family);
    }
    if (caller.isIn(Group.PROXY)) {
      CallerRow proxy = tables.open(caller, Group.PROXY, now);
      consider(login, PROXY, proxy, proxy.window, tables.rules.family);
    }
  }

  private void considerStranger(Login login, long now) {
    if (!login.guarded) {
      return;
    }
    CallerRow address = tables.open(login.caller, Group.IPV4_OR_64, now);
    login.ownPermit.include(CALLER, address);
    considerRepeat(login, address);
    // Refusing a credential that cannot be guessed for hours would protect nothing.
    if (!login.guessable) {
      return;
    }
    // Behind a private address, a NAT or a container's bridge may hide every client.
    if (login.caller.isPublic()) {
      consider(login, CALLER, address, address.strikes, tables.rules.caller);
      if (login.caller.isIn(Group.PREFIX_48)) {
        CallerRow prefix = tables.open(login.caller, Group.PREFIX_48, now);
        consider(login, SITE, prefix, prefix.strikes, tables.rules.prefix48);
      }
    }
    if (login.ownPermit.othersIn(SUSPECT, address) > 0) {
      login.ownPermit.queueFor(CALLER);
    }
    if (login.hasAccount()) {
      considerAccount(login, address, tables.openAccount(login.foldedAccount, now));
    }
  }

  /**
   * A new caller becomes a suspect as soon as any of its checks fails. So a check of its own needs
   * room among the account's suspects too, or else it must be the caller's only one.
   */
  private void considerAccount(Login login, CallerRow address, AccountRow account) {
    Permit permit = login.ownPermit;
    Rule rule = tables.rules.account;
    Strikes fromSuspects = account.tally(ACCOUNT_SUSPECT);
    if (address.suspect) {
      consider(login, ACCOUNT_SUSPECT, account, fromSuspects, rule);
      return;
    }
    if (account.hasPlaces()) {
      consider(login, ACCOUNT_NEW, account, account.tally(ACCOUNT_NEW), rule);
    } else {
      permit.include(ACCOUNT_NEW, account);
    }
    if (permit.hasRoom(ACCOUNT_SUSPECT, account, failuresLeft(fromSuspects, rule))) {
      permit.include(ACCOUNT_SUSPECT, account);
    } else if (permit.othersIn(CALLER, address) == 0) {
      permit.include(SUSPECT, address);
    } else {
      permit.queueFor(CALLER);
    }
  }

  private void considerRepeat(Login login, SourceRow source) {
    if (source.newest != null && source.findFailure(any -> Tally.isWaiting(any.repeats)) != null) {
      Failure known = verdicts.repeatOf(login, source);
      Window repeats = known == null ? null : known.repeats;
      if (repeats != null && repeats.wait != null) {
        login.ownPermit.refuse(REPEAT, repeats.wait, clock.nanos());
      }
    }
  }

  private void consider(Login login, Counter counter, Row row, @Nullable Tally tally, Rule rule) {
    boolean hasLoneCheck =
        (counter == BURST || counter == PLACE) && checks.hasLoneCheck(row, login);
    login.ownPermit.require(counter, row, failuresLeft(tally, rule) - (hasLoneCheck ? 1 : 0));
    if (tally != null && tally.wait != null) {
      // Another replica sends only the account's hash.
      if (tally.wait.account() == null && !row.isShared() && Counts.showsName(row)) {
        tally.wait = tally.wait.named(login.shownName(counter.isAccount()));
      }
      login.ownPermit.refuse(counter, tally.wait, clock.nanos());
    }
  }

  /** Most logins find no tally, and so never read the precise clock. */
  private int failuresLeft(@Nullable Tally tally, Rule rule) {
    if (tally == null) {
      return rule.mostFailures();
    }
    long now = clock.nanos();
    tally.age(rule, now);
    return tally.wait != null ? 0 : tally.failuresLeft(rule, now);
  }

  /** A token needs no permit, since no number of parallel guesses would find one. */
  private long decide(Login login, long stripes, long now) {
    Permit permit = login.ownPermit;
    boolean explaining = permit.waits != null;
    if (permit.waitNanos == 0 && login.guessable && !explaining) {
      return checks.tryBegin(login, stripes, now) ? 0 : Lockout.BUSY;
    }
    boolean byAccount = permit.waitNanos > 0 && permit.stoppedBy.isAccount();
    if (byAccount && !explaining && permit.rowOf(CALLER) instanceof CallerRow address) {
      verdicts.markSuspect(address, clock.nanos());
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
    if (verdict == Verdict.WRONG || !checks.tryEndAlone(login)) {
      count(login, verdict, account, admitted);
    }
  }

  private void count(Login login, Verdict verdict, long account, boolean admitted) {
    Permit permit = login.permit().holders > 0 ? login.permit() : null;
    // Holding one token must not buy guesses at anything else.
    boolean succeeded = verdict == Verdict.RIGHT && login.guessable;
    if (verdict != Verdict.WRONG && !succeeded && permit == null && login.loneKey == 0) {
      return;
    }
    long now = clock.nanos();
    if (!admitted) {
      findPlace(login, now);
    }
    long stripes = tables.allStripes(login) | (permit == null ? 0 : permit.stripes);
    tables.lock(stripes);
    try {
      if (verdict == Verdict.WRONG) {
        // Nothing tells whether the gate before a report knew its account, so it counts both ways.
        verdicts.fail(login, account, !login.familiar || !admitted, permit, now);
      } else if (succeeded) {
        verdicts.succeed(login, account, now);
      }
    } finally {
      try {
        checks.end(login, verdict == Verdict.WRONG, now);
      } finally {
        tables.unlock(stripes);
      }
    }
  }
}
