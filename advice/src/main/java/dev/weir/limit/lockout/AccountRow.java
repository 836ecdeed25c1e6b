package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The row of an account, under all spellings of its name. */
final class AccountRow extends Row {
  /** See {@link Places}. */
  long[] places = Places.NONE;

  private @Nullable Strikes fromSuspects;
  private @Nullable Strikes ofCodes;
  private int day;
  private int failuresOfDay;

  AccountRow(RowTable<AccountRow> table) {
    super(table);
  }

  boolean hasPlaces() {
    return places.length > 0;
  }

  /**
   * Notes a visit, unless it would replace a later one. A place never loses a mark.
   *
   * @param index from {@link Places#indexFor}
   * @param address from {@link Places#shortAddress}; zero if another process saw the visit
   */
  void visit(int index, long place, long at, int marks, int address) {
    if (index == places.length) {
      places = Arrays.copyOf(places, index + Places.LENGTH);
    } else if (index < 0 || places[index + Places.TIME] - at > 0) {
      return;
    }
    int earlier = places[index] == place ? Places.marksAt(places, index) : 0;
    Places.put(places, index, place, at, marks | earlier, address);
  }

  /** The failures at its familiar places on that one of the {@link Days}. */
  int failuresOn(int today) {
    return day == today ? failuresOfDay : 0;
  }

  void addFailureOn(int today) {
    failuresOfDay = failuresOn(today) + 1;
    day = today;
  }

  @Override
  CallerId id() {
    return CallerId.account(key);
  }

  @Override
  @Nullable Strikes tally(Counter counter) {
    return counter == Counter.ACCOUNT_NEW
        ? strikes
        : counter == Counter.CODE ? ofCodes : fromSuspects;
  }

  @Override
  Strikes strikes(Counter counter) {
    Strikes own = Objects.requireNonNullElseGet(tally(counter), Strikes::new);
    switch (counter) {
      case ACCOUNT_NEW -> strikes = own;
      case CODE -> ofCodes = own;
      default -> fromSuspects = own;
    }
    return own;
  }

  @Override
  int age(Rules rules, long now) {
    places = Places.visitedAfter(places, now - Rules.HALF_YEAR, now);
    weight = places.length;
    Rule ofNew = rules.of(Counter.ACCOUNT_NEW, this);
    strikes = Tally.aged(strikes, ofNew, now);
    fromSuspects = Tally.aged(fromSuspects, rules.account, now);
    ofCodes = Tally.aged(ofCodes, rules.account, now);
    int rank = Math.max(rankOf(fromSuspects, rules.account), rankOf(ofCodes, rules.account));
    long quiet = Places.sinceLatest(places, now);
    int ofPlaces = LOWEST + (quiet < Rules.DAY ? 2 : quiet < Rules.WEEK ? 1 : 0);
    return Math.max(Math.max(rank, rankOf(strikes, ofNew)), hasPlaces() ? ofPlaces : EMPTY);
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
    visitWait(fromSuspects, visitor);
    visitWait(ofCodes, visitor);
  }

  /** Familiar places are no count, and stay. */
  @Override
  boolean forget(long upTo) {
    failuresOfDay = 0;
    boolean endedWait = forget(strikes, upTo);
    endedWait |= forget(ofCodes, upTo);
    return forget(fromSuspects, upTo) || endedWait;
  }
}
