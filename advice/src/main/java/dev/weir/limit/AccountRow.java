package dev.weir.limit;

import dev.weir.caller.CallerId;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The row of an account, under all spellings of its name. */
final class AccountRow extends Row {
  /** See {@link Places}. */
  long[] places = Places.NONE;

  private @Nullable Strikes fromNew;
  private @Nullable Strikes fromSuspects;

  AccountRow(RowTable<AccountRow> table) {
    super(table);
  }

  boolean hasPlaces() {
    return places.length > 0;
  }

  /**
   * Notes a visit, unless it would replace a later one.
   *
   * @param index from {@link Places#indexFor}
   * @param address an IPv4 address or IPv6 /64; zero if another process saw the visit
   */
  void visit(int index, long place, long at, long address) {
    if (index == places.length) {
      places = Arrays.copyOf(places, index + Places.LENGTH);
    } else if (index < 0 || places[index + Places.TIME] - at > 0) {
      return;
    }
    places[index] = place;
    places[index + Places.TIME] = at;
    places[index + Places.ADDRESS] = address;
  }

  @Override
  CallerId id() {
    return CallerId.account(key);
  }

  @Override
  @Nullable Strikes tally(Counter counter) {
    return counter == Counter.ACCOUNT_NEW ? fromNew : fromSuspects;
  }

  @Override
  Strikes strikes(Counter counter) {
    if (counter == Counter.ACCOUNT_NEW) {
      fromNew = Objects.requireNonNullElseGet(fromNew, Strikes::new);
      return fromNew;
    }
    fromSuspects = Objects.requireNonNullElseGet(fromSuspects, Strikes::new);
    return fromSuspects;
  }

  @Override
  int age(Rules rules, long now) {
    fromNew = Tally.aged(fromNew, rules.account, now);
    fromSuspects = Tally.aged(fromSuspects, rules.account, now);
    places = Places.aged(places, now);
    weight = places.length;
    if (Tally.isWaiting(fromNew) || Tally.isWaiting(fromSuspects)) {
      return WAITING;
    } else if (hasPlaces()) {
      long quiet = Places.sinceLatest(places, now);
      return LOWEST + (quiet < Rules.DAY ? 2 : quiet < Rules.WEEK ? 1 : 0);
    } else if (fromNew == null && fromSuspects == null) {
      return EMPTY;
    }
    return LOWEST
        + Math.max(Tally.rank(fromNew, rules.account), Tally.rank(fromSuspects, rules.account));
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    // Until the account has a familiar place, its counter for new callers refuses no one.
    visitWait(hasPlaces() ? fromNew : null, visitor);
    visitWait(fromSuspects, visitor);
  }

  /** Familiar places are no count, and stay. */
  @Override
  boolean forget(long upTo) {
    boolean endedWait = forget(fromNew, upTo);
    return forget(fromSuspects, upTo) || endedWait;
  }
}
