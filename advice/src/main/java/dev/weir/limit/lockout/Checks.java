package dev.weir.limit.lockout;

import dev.weir.caller.Group;
import dev.weir.limit.Counter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The checks under way. A login that the {@link Guard} admits is the lone check of a {@link
 * StripeLock}, or holds a {@link Permit} of its own, or shares that of an identical login.
 */
final class Checks {
  /** Counts the unlocks, each of which takes back the permits that were out before it. */
  final AtomicInteger unlocks = new AtomicInteger();

  private final Tables tables;

  /** Permits that an identical login can join. The stripes of that login guard each. */
  private final Map<Long, Permit> shared = new ConcurrentHashMap<>();

  Checks(Tables tables) {
    this.tables = tables;
  }

  /** It takes no lock. With a single permit, an identical login would have to wait for this one. */
  boolean tryBeginAlone(Login login) {
    if (!login.endsSoon || tables.rules.burst.free() == 1) {
      return false;
    }
    long key =
        login.isFamiliar() ? login.whereabouts.place : tables.keyOf(login.caller, Group.SELF);
    login.check.ownPermit.clear();
    login.check.loneKey = tables.lockOf(key).tryCheckAlone(tableOf(login), key) ? key : 0;
    return login.check.loneKey != 0;
  }

  /**
   * It fails if the verdict has anything to change: a failure has been counted meanwhile, which it
   * may have to clear, or its visit must be noted.
   */
  boolean tryEndAlone(Login login, Verdict verdict) {
    long key = login.check.loneKey;
    boolean isVisit = verdict == Verdict.RIGHT && login.isFamiliar() && !login.whereabouts.routine;
    if (key == 0 || isVisit || !tables.lockOf(key).hasNoRow(tableOf(login), key)) {
      return false;
    }
    endAlone(login, verdict);
    return true;
  }

  private void endAlone(Login login, Verdict verdict) {
    if (verdict == Verdict.RIGHT) {
      tables.lockOf(login.check.loneKey).countSuccess(login.isFamiliar());
    }
    tables.lockOf(login.check.loneKey).loneKey = 0;
    login.check.loneKey = 0;
  }

  private RowTable<?> tableOf(Login login) {
    return login.isFamiliar() ? tables.places : tables.callers;
  }

  /** Whether a lone check uses up some of the row's room, and is not the one around this login. */
  boolean hasLoneCheck(Row row, Login login) {
    return tables.lockOf(row.key).loneKey == row.key
        && (login.check.outer == null || login.check.outer.loneKey != row.key);
  }

  /** Takes the permit whose rows the guard has put together, if they all have room. */
  boolean tryBegin(Login login, long stripes, long now) {
    Permit own = login.check.ownPermit;
    // A login that leaves room for an identical one need not be found by its fingerprint.
    boolean leavesRoom =
        own.checksAhead == 0 && own.failuresLeft > 1 && own.rowOf(Counter.SUSPECT) == null;
    if (!own.busy && (!login.guarded || (leavesRoom && login.endsSoon))) {
      own.take(stripes, unlocks.get());
      return true;
    }
    long guess = login.guarded ? login.guess(tables.digest) : Login.NO_FINGERPRINT;
    Permit permit = guess == Login.NO_FINGERPRINT ? null : shared.get(guess);
    if (permit != null) {
      permit.holders++;
    } else if (!own.busy) {
      permit = own.copy();
      permit.take(stripes, unlocks.get());
      if (guess != Login.NO_FINGERPRINT) {
        permit.sharedAs = guess;
        shared.put(guess, permit);
      }
    }
    login.check.sharedPermit = permit;
    own.close(false, false, now);
    return permit != null;
  }

  /** Does nothing for a login that has no check under way. */
  void end(Login login, Verdict verdict, long now) {
    if (login.check.loneKey != 0) {
      endAlone(login, verdict);
    }
    Permit permit = login.check.permit();
    login.check.sharedPermit = null;
    if (permit.holders > 0 && --permit.holders == 0) {
      if (permit != login.check.ownPermit) {
        shared.remove(permit.sharedAs, permit);
      }
      permit.close(true, verdict == Verdict.WRONG, now);
    }
  }
}
