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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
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

  /** Counts the unlocks, each of which takes back the permits that were out before it. */
  final AtomicInteger unlocks = new AtomicInteger();

  private final Tables tables;
  private final Verdicts verdicts;
  private final Clock clock;

  /** Permits that an identical login can join. The stripes of that login guard each. */
  private final Map<Long, Permit> sharedPermits = new ConcurrentHashMap<>();

  Guard(Tables tables, Verdicts verdicts, Clock clock) {
    this.tables = tables;
    this.verdicts = verdicts;
    this.clock = clock;
  }

  /** Returns zero with the login's permit held, the wait of a refusal, or {@link Lockout#BUSY}. */
  long admit(Login login) {
    long now = clock.recentNanos();
    login.ownPermit.begin(login.outer == null ? null : permitOf(login.outer));
    login.familiar = false;
    if (login.mayHavePlace()) {
      long stripes = tables.placeStripes(login);
      tables.lock(stripes);
      try {
        if (isFamiliar(login, now)) {
          PlaceRow place = tables.openPlace(login, now);
          considerRepeat(login, place);
          consider(login, PLACE, place, place.strikes, tables.rules.place);
          return decide(login, stripes, now);
        }
      } finally {
        tables.unlock(stripes);
      }
    }
    long stripes = tables.strangerStripes(login);
    tables.lock(stripes);
    try {
      considerBurstRule(login, now);
      if (login.guarded) {
        considerStranger(login, now);
      }
      return decide(login, stripes, now);
    } finally {
      tables.unlock(stripes);
    }
  }

  private boolean isFamiliar(Login login, long now) {
    AccountRow account = tables.knownAccounts.find(login.foldedAccount);
    long[] places = account == null ? Places.NONE : account.places;
    int index = Places.indexOf(places, login.place);
    long since = index < 0 ? Long.MAX_VALUE : now - places[index + Places.TIME];
    login.familiar = since < Rules.MONTH;
    login.routine =
        since < RENEWAL_NANOS
            && places[index + Places.ADDRESS] == login.caller.lowOf(Group.IPV4_OR_64)
            && since <= verdicts.timeOfDay(now);
    return login.familiar;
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
    login.ownPermit.require(counter, row, failuresLeft(tally, rule));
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
    boolean needsPermit = permit.waitNanos == 0 && login.guessable && !explaining;
    // A lone login leaves room for an identical one, and so need not be found by its fingerprint.
    boolean alone =
        permit.checksAhead == 0 && permit.failuresLeft > 1 && permit.rowOf(SUSPECT) == null;
    if (needsPermit && !permit.busy && (!login.guarded || (alone && login.endsSoon))) {
      permit.take(stripes, unlocks.get());
      return 0;
    }
    long wait = needsPermit ? share(login, stripes) : permit.waitNanos;
    if (permit.stoppedBy.isAccount()
        && permit.waitNanos > 0
        && !explaining
        && permit.rowOf(CALLER) instanceof CallerRow address) {
      verdicts.markSuspect(address, clock.nanos());
    }
    permit.close(false, false, now);
    return wait;
  }

  /** Identical logins are one guess, so a busy client needs no second permit. */
  private long share(Login login, long stripes) {
    long guess = login.guarded ? verdicts.guessOf(login) : Login.NO_FINGERPRINT;
    long key = login.familiar ? ~guess : guess;
    Permit shared = guess == Login.NO_FINGERPRINT ? null : sharedPermits.get(key);
    if (shared != null) {
      shared.holders++;
    } else if (login.ownPermit.busy) {
      return Lockout.BUSY;
    } else {
      shared = login.ownPermit.copy();
      shared.take(stripes, unlocks.get());
      if (guess != Login.NO_FINGERPRINT) {
        shared.sharedAs = key;
        sharedPermits.put(key, shared);
      }
    }
    login.sharedPermit = shared;
    return 0;
  }

  /**
   * Counts a verdict, and gives back the login's permit if it holds one.
   *
   * @param account the hash of the account that the verdict is about
   * @param admitted false for a verdict that was reported without its login having been admitted
   */
  void end(Login login, Verdict verdict, long account, boolean admitted) {
    Permit permit = permitOf(login);
    boolean holds = permit.holders > 0;
    boolean countsNothing = verdict == Verdict.NEUTRAL || !login.guessable;
    if (verdict != Verdict.WRONG && (holds ? endQuietly(login, permit) : countsNothing)) {
      return;
    }
    long stripes = tables.allStripes(login) | (holds ? permit.stripes : 0);
    long now = clock.nanos();
    tables.lock(stripes);
    try {
      if (!admitted && login.mayHavePlace()) {
        isFamiliar(login, now);
      }
      if (verdict == Verdict.WRONG) {
        // Nothing tells whether the gate before a report knew its account, so it counts both ways.
        verdicts.fail(login, account, !login.familiar || !admitted, holds ? permit : null, now);
      } else if (verdict == Verdict.RIGHT) {
        verdicts.succeed(login, account, now);
      }
    } finally {
      try {
        release(login, permit, verdict == Verdict.WRONG, now);
      } finally {
        tables.unlock(stripes);
      }
    }
  }

  /** Ends a right login that has nothing to clear and nothing to note, as most are. */
  private boolean endQuietly(Login login, Permit permit) {
    if (login.guarded && !login.routine) {
      return false;
    }
    long stripes = permit.stripes;
    tables.lock(stripes);
    try {
      boolean quiet =
          login.guarded
              ? permit.rowOf(PLACE) instanceof PlaceRow place && place.isClean()
              : !(permit.rowOf(BURST) instanceof CallerRow caller) || caller.window == null;
      if (quiet) {
        release(login, permit, false, clock.recentNanos());
      }
      return quiet;
    } finally {
      tables.unlock(stripes);
    }
  }

  private void release(Login login, Permit permit, boolean failed, long now) {
    login.sharedPermit = null;
    if (permit.holders > 0 && --permit.holders == 0) {
      if (permit != login.ownPermit) {
        sharedPermits.remove(permit.sharedAs, permit);
      }
      permit.close(true, failed, now);
    }
  }

  private static Permit permitOf(Login login) {
    return login.sharedPermit != null ? login.sharedPermit : login.ownPermit;
  }
}
