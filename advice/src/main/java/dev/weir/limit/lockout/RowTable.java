package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Row.EMPTY;
import static dev.weir.limit.lockout.Row.LOWEST;
import static dev.weir.limit.lockout.Row.WAITING;

import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bounded map from a {@link Digest} to a {@link Row}. Whoever calls it holds the lock of the
 * key's stripe, opens a row, and closes it before it closes another.
 *
 * <p>A row that has only checks under way does not count towards the cap, so right logins push
 * nothing out. The cap is on the whole table, but a stripe makes room among its own rows. It drops
 * one of the lowest rank, and never one that is waiting or has a check under way. Each rank keeps
 * an eighth of the stripe, or a table full of high ranks would let two newcomers push each other
 * out for ever. When only waiting rows are left, newcomers share the rows of an overflow table.
 *
 * <p>In a small heap the table's part of the {@link HeapShare} runs out before its cap, and has the
 * same effects.
 */
final class RowTable<R extends Row> {
  /** Pruning visits the whole table in this many steps, so that no step holds a lock for long. */
  static final int PRUNE_STEPS = 64;

  private static final int FEWEST_PRUNED = 256;
  private static final int RANK_SHARE = 8;

  /** However high maxAttempts is, it takes two thousand keys to push a count out by weight. */
  private static final long WEIGHT_PER_ATTEMPT = 4096;

  /** Enough overflow rows that an innocent newcomer seldom shares one. */
  private static final int MOST_SHARED_ROWS = 1 << 14;

  /** What those rows hold together, in 4 MB: where each holds more, there are fewer. */
  private static final int MOST_SHARED_FAILURES = 1 << 18;

  private final TableMemory memory;
  private final Tables tables;
  private final Function<RowTable<R>, R> newRow;
  private final Stripe[] stripes;
  private final @Nullable RowTable<R> overflow;
  private final AtomicInteger size = new AtomicInteger();
  private final AtomicInteger waiting = new AtomicInteger();
  private int maxRows;
  private long maxStripeWeight;
  private int mostFailures;

  RowTable(Tables tables, Function<RowTable<R>, R> newRow, int rowBytes, HeapShare.Part heap) {
    this(tables, newRow, new TableMemory(heap, rowBytes, tables.stripes), true);
  }

  private RowTable(
      Tables tables, Function<RowTable<R>, R> newRow, TableMemory memory, boolean hasOverflow) {
    this.tables = tables;
    this.newRow = newRow;
    this.memory = memory;
    overflow = hasOverflow ? new RowTable<>(tables, newRow, memory, false) : null;
    stripes = new Stripe[tables.stripes];
    Arrays.setAll(stripes, index -> new Stripe());
  }

  /**
   * @param meanWeight the most {@link Row#weight} that a row of a full table can have on average
   * @param mostFailures the most that one of its windows can hold
   */
  void setBounds(int maxRows, long meanWeight, int mostFailures) {
    this.maxRows = maxRows;
    maxStripeWeight =
        Math.max(meanWeight * maxRows, WEIGHT_PER_ATTEMPT * mostFailures) / stripes.length;
    this.mostFailures = mostFailures;
    memory.heap().setMaxEntries(tables.rules.maxEntries);
  }

  void leaveHeapShare() {
    memory.heap().setMaxEntries(Integer.MAX_VALUE);
  }

  boolean isOverflow() {
    return overflow == null;
  }

  /** Whether waits leave no room for the key, or too little to keep a count for long. */
  boolean isFullFor(long key) {
    Stripe stripe = stripeOf(key);
    int waits = stripe.count(WAITING, WAITING);
    long ofWaits = waits == 0 ? 0 : memory.bytesOf(stripe) * waits / stripe.count(LOWEST, WAITING);
    return waiting.get() >= maxRows || (waits > 0 && exceedsAllowance(key, ofWaits / 3 * 4));
  }

  int waiting() {
    return waiting.get();
  }

  int size() {
    return size.get();
  }

  /** The key's own row, which has not been aged and need not be closed. */
  @SuppressWarnings("unchecked") // Only this class adds rows.
  @Nullable R find(long key) {
    return (R) stripeOf(key).find(key);
  }

  /** Whether nothing is counted against the key, in a row of its own or in an overflow row. */
  boolean hasNothingOn(long key) {
    return find(key) == null && (overflow == null || overflow.stripeOf(key).isEmpty());
  }

  /**
   * The key's row, aged. If it has none, it gets an empty one or an overflow row.
   *
   * @param prefix48 the IPv6 /48 that the key lies in, or zero
   */
  @SuppressWarnings("unchecked") // Only this class adds rows.
  R open(long key, long prefix48, long now) {
    assert tables.lockOf(key).isWriteLocked();
    Stripe stripe = stripeOf(key);
    int slot = stripe.slotOf(key);
    if (slot >= 0) {
      R row = (R) stripe.use(slot);
      row.age(tables.rules, now);
      return row;
    }
    boolean full = overflow != null && isFullFor(key);
    if (overflow != null && (full || !overflow.stripeOf(key).isEmpty())) {
      long sharedKey = sharedKey(key, prefix48, overflow.stripeOf(key));
      R shared = overflow.find(sharedKey);
      if (full
          || (shared != null && (shared.hasChecks() || shared.age(tables.rules, now) == WAITING))) {
        return overflow.open(sharedKey, 0, now);
      }
    }
    return add(key);
  }

  /** IPv6 addresses cost nothing to multiply, so they get half the rows, and few for each /48. */
  private long sharedKey(long key, long prefix48, Stripe shared) {
    // The overflow rows that are in use must go on standing for the same keys.
    if (shared.isEmpty()) {
      long most = Math.min(MOST_SHARED_ROWS, MOST_SHARED_FAILURES / mostFailures) / stripes.length;
      long affordable = memory.affordableSharedRows(mostFailures);
      shared.sharedRows = (int) Math.max(1, Math.min(most, affordable) / 2);
    }
    long spread = prefix48 == 0 ? key : tables.digest.of(prefix48, 0);
    int rows = shared.sharedRows;
    long number = (spread >>> Byte.SIZE) % rows + (prefix48 == 0 ? 0 : rows);
    return tables.inStripeOf(key, tables.digest.of(number, 0));
  }

  /** Opens an empty row for a key that has none, whether or not the table is full. */
  @SuppressWarnings("unchecked") // A spare row is one of this table's.
  R add(long key) {
    Stripe stripe = stripeOf(key);
    R row = stripe.spare != null ? (R) stripe.spare : newRow.apply(this);
    stripe.spare = null;
    row.key = key;
    stripe.add(row);
    return row;
  }

  /** Takes over an open row of another table. */
  void adopt(R row) {
    RowTable<?> old = row.table;
    Stripe from = old.stripeOf(row.key);
    int slot = from.slotOf(row.key);
    old.size.addAndGet(old.rank(from, slot, EMPTY, true));
    from.remove(slot);
    row.table = this;
    stripeOf(row.key).add(row);
  }

  /** Removes the row if it is empty, and otherwise makes room for it. */
  void close(Row row, long now) {
    assert tables.lockOf(row.key).isWriteLocked();
    Stripe stripe = stripeOf(row.key);
    int slot = stripe.slotOf(row.key);
    if (slot < 0 || stripe.row(slot) != row) {
      return;
    }
    if (overflow == null) {
      row.shed();
    }
    int rank = row.age(tables.rules, now);
    int growth = rank(stripe, slot, rank, row.hasChecks());
    boolean heavier = stripe.weigh(slot);
    if (rank == EMPTY && !row.hasChecks()) {
      stripe.remove(slot);
      // The key may be the fingerprint of a right password, of which nothing is kept.
      row.key = tables.inStripeOf(row.key, 0);
      stripe.spare = row;
    } else if (rank != EMPTY && overflow != null) {
      if (heavier
          && 2 * stripe.weight > Math.min(maxStripeWeight, memory.stripeAllowance() / Long.BYTES)) {
        shedAny(stripe, row, now);
      }
      // In a flood one row replaces another, and the threads need not fight over the size.
      while (isCrowded(row.key, growth) && evict(stripe, row)) {
        growth--;
      }
    }
    if (growth != 0) {
      size.addAndGet(growth);
    }
    memory.reportLargeChange(stripe);
  }

  private boolean isCrowded(long key, int growth) {
    return size.get() + growth > maxRows
        || stripeOf(key).weight > maxStripeWeight
        || exceedsAllowance(key, memory.bytesOf(stripeOf(key)));
  }

  /** Whether so many bytes do not fit the key's stripe beside its overflow rows. */
  private boolean exceedsAllowance(long key, long bytes) {
    long shared = overflow == null ? 0 : memory.bytesOf(overflow.stripeOf(key));
    return memory.exceedsAllowance(bytes + shared);
  }

  /** Gives a row a rank, and returns by how much that changes the table's size. */
  private int rank(Stripe stripe, int slot, int rank, boolean inUse) {
    int before = stripe.setRank(slot, rank, inUse);
    if ((rank == WAITING) != (before == WAITING)) {
      waiting.addAndGet(rank == WAITING ? 1 : -1);
    }
    return (rank > EMPTY ? 1 : 0) - (before > EMPTY ? 1 : 0);
  }

  private void shedAny(Stripe stripe, Row spared, long now) {
    int slot = stripe.pick(spared, LOWEST, WAITING);
    if (slot >= 0) {
      stripe.row(slot).shed();
      stripe.row(slot).age(tables.rules, now);
      stripe.weigh(slot);
    }
  }

  private boolean evict(Stripe stripe, Row spared) {
    int kept = stripe.count(LOWEST, WAITING - 1) / RANK_SHARE;
    for (int rank = LOWEST; rank < WAITING; rank++) {
      int slot = stripe.count(rank, rank) > kept ? stripe.pick(spared, rank, rank) : -1;
      if (slot >= 0) {
        stripe.remove(slot);
        return true;
      }
    }
    return false;
  }

  /** Ages the next part of a stripe, and gives back the memory of what has run out. */
  void prune(int index, long now) {
    Stripe stripe = stripes[index];
    for (Row row : stripe.nextRows(FEWEST_PRUNED, PRUNE_STEPS)) {
      close(row, now);
    }
    stripe.shrink();
    memory.reportAnyChange(stripe);
    if (overflow != null) {
      overflow.prune(index, now);
    }
  }

  /** Opens each row of a stripe that has at least this rank, the overflow rows too. */
  @SuppressWarnings("unchecked") // Only this class adds rows.
  void forEach(int index, int leastRank, long now, Consumer<? super R> visitor) {
    for (Row row : stripes[index].rows(leastRank)) {
      row.age(tables.rules, now);
      visitor.accept((R) row);
      close(row, now);
    }
    if (overflow != null) {
      overflow.forEach(index, leastRank, now, visitor);
    }
  }

  private Stripe stripeOf(long key) {
    return stripes[Tables.stripeOf(key, stripes.length)];
  }
}
