package dev.weir.limit.lockout;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one lockout, and their locks.
 *
 * <p>Each key belongs to a stripe, whichever table it is in, and each stripe has one lock. A set of
 * stripes is a long with a bit for each. A login takes all of its stripes at once, in ascending
 * order, so it sees and changes its rows as a whole and cannot deadlock.
 */
final class Tables {
  /** In smaller stripes, chance would decide too much of what a full table drops. */
  private static final int STRIPE_ROWS = 1024;

  private static final int STRIPE_SHIFT = 56;

  /** A server has more accounts than it has callers failing at one time. */
  private static final int ACCOUNTS_PER_ENTRY = 4;

  // What a row takes, but for its weight. A test holds these to the rows' real sizes.
  private static final int SOURCE_BYTES = 184;
  private static final int ACCOUNT_BYTES = 112;

  final int stripes;
  final Digest digest;
  final Days days;
  final RowTable<CallerRow> callers;
  final RowTable<CallerRow> groups;
  final RowTable<PlaceRow> places;

  /** Only a right login adds to these, so no flood of junk names displaces a familiar place. */
  final RowTable<AccountRow> knownAccounts;

  final RowTable<AccountRow> otherAccounts;
  final RowTable<PasswordRow> passwords;
  final List<RowTable<? extends Row>> all;

  /** It is changed under all locks. */
  Rules rules;

  /** Makes the hashes of accounts and places, which are the same on every replica. */
  volatile Digest hashes;

  private final StripeLock[] locks;

  Tables(Rules rules, Digest digest, Days days, HeapShare heap) {
    this.rules = rules;
    this.days = days;
    this.digest = digest;
    hashes = digest;
    int wanted = Integer.highestOneBit(rules.maxEntries / STRIPE_ROWS);
    stripes = Math.max(1, Math.min(Long.SIZE, wanted));
    locks = new StripeLock[stripes];
    Arrays.setAll(locks, index -> new StripeLock());
    callers = new RowTable<>(this, CallerRow::new, SOURCE_BYTES, heap.newPart(false));
    groups = new RowTable<>(this, CallerRow::new, SOURCE_BYTES, heap.newPart(false));
    places = new RowTable<>(this, PlaceRow::new, SOURCE_BYTES, heap.newPart(false));
    knownAccounts =
        new RowTable<>(this, AccountRow::new, ACCOUNT_BYTES, heap.newPart(/* hasPlaces= */ true));
    otherAccounts = new RowTable<>(this, AccountRow::new, ACCOUNT_BYTES, heap.newPart(false));
    passwords = new RowTable<>(this, PasswordRow::new, ACCOUNT_BYTES, heap.newPart(false));
    all = List.of(knownAccounts, otherAccounts, callers, groups, places, passwords);
    setRules(rules);
  }

  void setRules(Rules next) {
    locked(-1L >>> (Long.SIZE - stripes), () -> setBounds(next));
  }

  /** The weights allow each caller a full default window, and each account six places. */
  private void setBounds(Rules next) {
    rules = next;
    callers.setBounds(next.maxEntries, 20, next.burst.free());
    groups.setBounds(next.maxEntries, 12, next.family.free());
    places.setBounds(next.maxEntries, 20, next.dailyFailures);
    knownAccounts.setBounds(ACCOUNTS_PER_ENTRY * next.maxEntries, 6 * Places.LENGTH, 1);
    otherAccounts.setBounds(next.maxEntries, 0, 1);
    passwords.setBounds(next.maxEntries, 5, next.account.free());
  }

  static int stripeOf(long key, int stripes) {
    return (int) (key >>> STRIPE_SHIFT) & (stripes - 1);
  }

  /** A key with the bits of {@code digest} that lies in the same stripe as {@code key}. */
  long inStripeOf(long key, long digest) {
    return (long) stripeOf(key, stripes) << STRIPE_SHIFT | digest >>> (Long.SIZE - STRIPE_SHIFT);
  }

  long stripe(long key) {
    return 1L << stripeOf(key, stripes);
  }

  /** The empty set if the caller is in no such group. */
  private long stripe(Caller caller, Group group) {
    return caller.isIn(group) ? stripe(keyOf(caller, group)) : 0;
  }

  long keyOf(Caller caller, Group group) {
    return digest.of(caller.highOf(group), caller.lowOf(group));
  }

  long keyOf(CallerId id) {
    return id.isAccount() ? id.low() : digest.of(id.high(), id.low());
  }

  /** The key of the row in which a counter counts this login. */
  long keyOf(Login login, Counter counter) {
    return switch (counter) {
      case BURST, REPEAT -> keyOf(login.caller, Group.SELF);
      case FAMILY -> keyOf(login.caller, Group.FAMILY);
      case PROXY -> keyOf(login.caller, Group.PROXY);
      case CALLER, SUSPECT, OWED -> keyOf(login.caller, Group.IPV4_OR_64);
      case SITE -> keyOf(login.caller, Group.SITE);
      case ACCOUNT_NEW, ACCOUNT_SUSPECT, CODE -> login.foldedAccount;
      case PASSWORD -> login.fingerprint();
      case PLACE -> login.whereabouts.place;
    };
  }

  /** A place's stripe is that of its exact name, whose top bits it has. */
  long placeStripes(Login login) {
    return stripe(login.foldedAccount) | stripe(login.exactName());
  }

  long strangerStripes(Login login) {
    if (login.exempt && !login.guarded) {
      return 0;
    }
    Caller caller = login.caller;
    long set =
        stripe(caller, Group.SELF) | stripe(caller, Group.FAMILY) | stripe(caller, Group.PROXY);
    return login.guarded && login.guessable
        ? set | stripe(caller, Group.SITE) | stripe(login.foldedAccount)
        : set;
  }

  long allStripes(Login login) {
    return strangerStripes(login) | (login.mayHavePlace() ? placeStripes(login) : 0);
  }

  StripeLock lockOf(long key) {
    return locks[stripeOf(key, stripes)];
  }

  long sum(ToLongFunction<StripeLock> figure) {
    return Arrays.stream(locks).mapToLong(figure).sum();
  }

  void lock(long set) {
    for (long left = set; left != 0; left &= left - 1) {
      locks[Long.numberOfTrailingZeros(left)].lock();
    }
  }

  void unlock(long set) {
    for (long left = set; left != 0; left &= left - 1) {
      locks[Long.numberOfTrailingZeros(left)].unlock();
    }
  }

  /** For work that is no part of a login, where a lambda costs nothing that matters. */
  void locked(long set, Runnable work) {
    lock(set);
    try {
      work.run();
    } finally {
      unlock(set);
    }
  }

  <T extends @Nullable Object> T computeLocked(long set, Supplier<T> work) {
    lock(set);
    try {
      return work.get();
    } finally {
      unlock(set);
    }
  }

  /** The table for a caller or a group with this high half. */
  RowTable<CallerRow> tableOf(long high) {
    return Group.isGroup(high) ? groups : callers;
  }

  /** See {@link RowTable#find}. */
  @Nullable CallerRow find(Caller caller, Group group) {
    return tableOf(caller.highOf(group)).find(keyOf(caller, group));
  }

  CallerRow open(Caller caller, Group group, long now) {
    long high = caller.highOf(group);
    return open(high, caller.lowOf(group), high == caller.high() ? caller.origin() : null, now);
  }

  private CallerRow open(long high, long low, @Nullable String origin, long now) {
    CallerRow row = tableOf(high).open(digest.of(high, low), Group.prefix48(high, low), now);
    row.setId(high, low, origin);
    return row;
  }

  /** Opens the row of a login's network or browser. */
  PlaceRow openPlace(Login login, long place, long now) {
    if (place == login.whereabouts.browser) {
      return openPlace(place, login.exactName(), CallerId.BROWSER, login.browser, null, now);
    }
    Caller caller = login.caller;
    long high = caller.highOf(Group.NETWORK);
    return openPlace(
        place, login.exactName(), high, caller.lowOf(Group.NETWORK), caller.origin(), now);
  }

  PlaceRow openPlace(
      long place, long account, long high, long low, @Nullable String origin, long now) {
    PlaceRow row = places.open(place, 0, now);
    row.setId(high, low, origin);
    row.account = account;
    return row;
  }

  AccountRow openAccount(long account, long now) {
    return (knownAccounts.find(account) != null ? knownAccounts : otherAccounts)
        .open(account, 0, now);
  }

  /** Without the account's lock they may be wrong. Some may have run out. */
  long[] placesOf(long account) {
    AccountRow row = knownAccounts.find(account);
    long[] known = row == null ? null : row.places;
    // Without the lock, a row that is just being added may not have its array yet.
    return known == null ? Places.NONE : known;
  }

  /** Opens an account that has signed in. Null if only waiting accounts could make room for it. */
  @Nullable AccountRow openKnownAccount(long account, long now) {
    if (knownAccounts.find(account) == null) {
      AccountRow counted = otherAccounts.find(account);
      if (knownAccounts.isFullFor(account)) {
        return null;
      } else if (counted == null) {
        return knownAccounts.add(account);
      }
      knownAccounts.adopt(counted);
    }
    return knownAccounts.open(account, 0, now);
  }

  /** Opens the row of a caller, a group or an account under its lock, and closes it. */
  void update(CallerId id, long now, Consumer<Row> change) {
    locked(
        stripe(keyOf(id)),
        () -> {
          Row row =
              id.isAccount()
                  ? openAccount(id.low(), now)
                  : open(id.high(), id.low(), id.origin(), now);
          change.accept(row);
          row.close(now);
        });
  }

  /** Opens each row of these tables that has at least this rank, a stripe at a time. */
  <R extends Row> void forEach(
      List<? extends RowTable<? extends R>> some,
      int leastRank,
      long now,
      Consumer<? super R> visitor) {
    some.forEach(table -> forEachStripe(index -> table.forEach(index, leastRank, now, visitor)));
  }

  /** Opens the row of each place of an account, or of each place in a network. */
  void forEachPlace(CallerId id, long now, Consumer<? super PlaceRow> visitor) {
    long[] own =
        id.isAccount()
            ? computeLocked(stripe(id.low()), () -> placesOf(id.low()).clone())
            : Places.NONE;
    forEach(
        List.of(places),
        Row.EMPTY,
        now,
        place -> {
          if (id.equals(place.id())
              || id.equals(CallerId.account(place.account))
              || Places.indexOf(own, place.key) >= 0) {
            visitor.accept(place);
          }
        });
  }

  void prune(long now) {
    forEachStripe(index -> all.forEach(table -> table.prune(index, now)));
  }

  private void forEachStripe(IntConsumer work) {
    for (int i = 0; i < stripes; i++) {
      int index = i;
      locked(1L << index, () -> work.accept(index));
    }
  }
}
