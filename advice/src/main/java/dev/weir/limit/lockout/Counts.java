package dev.weir.limit.lockout;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes the tallies of open rows. It logs each wait that starts, and publishes each change to the
 * other replicas. Both happen under a row's lock, so neither listener may block.
 */
final class Counts {
  volatile @Nullable Consumer<Change> onChange;
  private final Tables tables;
  private final Consumer<Wait> onWait;

  Counts(Tables tables, Consumer<Wait> onWait) {
    this.tables = tables;
    this.onWait = onWait;
  }

  /**
   * @param login null for a failure on another replica, of which only a wait that it completes is
   *     published
   */
  void addFailure(Counter counter, CallerRow row, long account, @Nullable Login login, long at) {
    Window window = row.window();
    if (window.wait != null) {
      return;
    }
    long latest = window.latest(at);
    long nanos = window.add(tables.rules.of(counter, row), at, account);
    startWait(counter, row, window, latest, nanos, login);
    // An overflow row stands for other keys in each process, so its wait is not published.
    if (nanos > 0 && !row.isShared()) {
      publish(Kind.LOCK, counter, row, latest, 0, nanos);
    } else if (login != null && onChange != null) {
      publish(new Change(Kind.FAILURE, at, counter, row.id(), account, 0));
    }
  }

  void addStrikes(Counter counter, Row row, int count, Login login, long now) {
    Strikes strikes = row.strikes(counter);
    startWait(
        counter, row, strikes, now, strikes.add(tables.rules.of(counter, row), now, count), login);
    publishLevel(Kind.RAISE, counter, row, strikes);
  }

  /** While the key is still out of strikes, its level would start the wait afresh elsewhere. */
  void takeBackStrikes(Counter counter, Row row, int count, long now) {
    if (count > 0 && !row.isShared()) {
      Strikes strikes = row.strikes(counter);
      if (strikes.add(tables.rules.of(counter, row), now, -count) == 0) {
        publishLevel(Kind.SET, counter, row, strikes);
      }
    }
  }

  /** Does nothing if {@code nanos} is zero. */
  void startWait(
      Counter counter, Row row, Tally tally, long at, long nanos, @Nullable Login login) {
    // A private address has strikes, so that it can earn credit, but they never make it wait.
    if (nanos == 0 || (counter == Counter.CALLER && !row.id().isPublic())) {
      return;
    }
    tally.wait =
        login == null || row.isShared()
            ? new Wait(counter, row.isShared() ? null : row.id(), null, at, nanos, null)
            : waitStartedBy(login, counter, row, at, nanos);
    // A level or a wait from another replica was logged there.
    if (login != null || tally instanceof Window) {
      row.forEachWait(
          shown -> {
            if (shown.equals(tally.wait)) {
              onWait.accept(shown);
            }
          });
    }
  }

  private static Wait waitStartedBy(Login login, Counter counter, Row row, long at, long nanos) {
    Caller caller = login.caller;
    CallerId id = counter == Counter.REPEAT ? caller.id() : row.id();
    String account = showsName(row) ? login.shownName(counter.isAccount()) : null;
    boolean isHearsay = counter.blamesCaller() && caller.countsWithProxy();
    CallerId proxy = isHearsay ? new CallerId(caller.proxyHigh(), caller.proxyLow(), null) : null;
    return new Wait(counter, id, account, at, nanos, proxy);
  }

  /** People type passwords into the name field, so a name that has never signed in is not shown. */
  static boolean showsName(Row row) {
    return row instanceof PlaceRow || (row instanceof AccountRow account && account.hasPlaces());
  }

  void publishLevel(Kind kind, Counter counter, Row row, Strikes strikes) {
    if (onChange != null && !row.isShared() && counter != Counter.PASSWORD) {
      publish(levelOf(kind, counter, row, strikes));
    }
  }

  Change levelOf(Kind kind, Counter counter, Row row, Strikes strikes) {
    long account = row instanceof PlaceRow place ? place.account : 0;
    long level = strikes.sharedLevel(tables.rules.of(counter, row));
    return new Change(kind, strikes.at, counter, row.id(), account, level);
  }

  void publish(Kind kind, Counter counter, Row row, long at, long label, long amount) {
    if (onChange != null && !row.isShared()) {
      publish(new Change(kind, at, counter, row.id(), label, amount));
    }
  }

  void publish(Change change) {
    Consumer<Change> listener = onChange;
    if (listener != null) {
      listener.accept(change);
    }
  }
}
