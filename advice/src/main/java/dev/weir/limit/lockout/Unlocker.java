package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Frees a caller, an account or everyone, for an operator here or on another replica. */
record Unlocker(Tables tables, Counts counts, AtomicInteger unlocks, Clock clock) {
  /**
   * Forgets what was counted no later than the unlock.
   *
   * @param isOwn whether it was made here: then it is published, and takes permits back too
   * @return whether a wait ended or a permit was out
   */
  boolean apply(Change unlock, boolean isOwn) {
    if (isOwn) {
      counts.publish(unlock);
    }
    long now = clock.nanos();
    AtomicBoolean freed = new AtomicBoolean();
    Consumer<Row> free =
        row -> {
          boolean hadChecks = isOwn && !row.isShared() && row.revoke(unlocks.incrementAndGet());
          if (row.forget(isOwn ? clock.nanos() : unlock.at()) || hadChecks) {
            freed.set(true);
          }
        };
    CallerId id = unlock.caller();
    if (unlock.kind() == Change.Kind.CLEAR) {
      tables.all.forEach(table -> tables.forEach(table, Row.EMPTY, now, free));
      return freed.get();
    }
    tables.update(id, now, free);
    if (!id.mayBePlace()) {
      return freed.get();
    }
    tables.forEachPlace(
        id,
        now,
        place -> {
          free.accept(place);
          // What a cluster has stored for the place may be under another spelling of the name.
          if (isOwn && place.strikes != null) {
            counts.takeBackStrikes(Counter.PLACE, place, 1, now);
          }
        });
    if (id.isAccount()) {
      Consumer<CallerRow> freeRepeats =
          caller -> {
            if (caller.removeFailures(any -> any.account == id.low() && any.repeats != null)) {
              freed.set(true);
            }
          };
      tables.forEach(tables.callers, Row.WAITING, now, freeRepeats);
      tables.forEach(tables.groups, Row.WAITING, now, freeRepeats);
    }
    return freed.get();
  }
}
