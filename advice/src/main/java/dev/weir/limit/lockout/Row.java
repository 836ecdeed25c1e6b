package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a lockout knows about one key: what is counted against it, and its checks under way. The
 * lock of the key's stripe in {@link Tables} guards it.
 */
abstract sealed class Row permits SourceRow, AccountRow, PasswordRow {
  // A row's rank says how much it is worth keeping. Two more ranks lie above the lowest.
  static final int EMPTY = 1;
  static final int LOWEST = 2;
  static final int WAITING = 5;

  private static final int SLOT_BITS = 21;

  RowTable<?> table;
  long key;

  /** Of an account, these are the strikes from new callers. */
  @Nullable Strikes strikes;

  /** The memory that it takes beyond its own fields, in longs. {@link #age} works it out. */
  int weight;

  /** The number of the unlock that last took back its permits. */
  int revokedBy;

  /** The checks under way, for each of up to three counters. */
  private long inFlight;

  Row(RowTable<?> table) {
    this.table = table;
  }

  final int inFlight(Counter counter) {
    return (int) (inFlight >>> (SLOT_BITS * counter.slot)) & ((1 << SLOT_BITS) - 1);
  }

  final void addInFlight(Counter counter, long checks) {
    inFlight += checks << (SLOT_BITS * counter.slot);
  }

  final boolean hasChecks() {
    return inFlight != 0;
  }

  /** Takes back its permits while their checks go on, and tells whether it had any. */
  final boolean revoke(int unlock) {
    boolean hadChecks = hasChecks();
    revokedBy = unlock;
    inFlight = 0;
    return hadChecks;
  }

  /** Whether many keys share it, because their own table is full. No success resets it then. */
  final boolean isShared() {
    return table.isOverflow();
  }

  /** Follows every opening of the row. */
  final void close(long now) {
    table.close(this, now);
  }

  abstract CallerId id();

  /** Null while that counter has nothing against the key. */
  @Nullable Tally tally(Counter counter) {
    return strikes;
  }

  /** The same, to be added to. */
  Strikes strikes(Counter counter) {
    strikes = Objects.requireNonNullElseGet(strikes, Strikes::new);
    return strikes;
  }

  /** Forgets what has run out, and returns the row's rank. */
  abstract int age(Rules rules, long now);

  /** Visits the waits that an operator should see. */
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
  }

  /** Forgets what was counted no later than {@code upTo}, and tells whether that ended a wait. */
  boolean forget(long upTo) {
    return forget(strikes, upTo);
  }

  /** Gives up what it can best spare, because memory is short. */
  void shed() {}

  /** The rank of a row that has this tally. */
  static int rankOf(@Nullable Tally tally, Rule rule) {
    if (tally == null) {
      return EMPTY;
    }
    return tally.wait != null
        ? WAITING
        : LOWEST + (int) Math.min(2, 3L * tally.size() / rule.free());
  }

  static boolean forget(@Nullable Tally tally, long upTo) {
    return tally != null && tally.forget(upTo);
  }

  static void visitWait(@Nullable Tally tally, Consumer<Wait> visitor) {
    if (tally != null && tally.wait != null) {
      visitor.accept(tally.wait);
    }
  }
}
