package dev.weir.policy;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import dev.weir.limit.budget.Budget;
import dev.weir.limit.budget.BudgetRule;
import dev.weir.limit.budget.Quota;
import dev.weir.limit.budget.Tag;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A budget, and what it tells a cluster. */
public final class BudgetLimit extends KeyedLimit {
  /** Replicas' clocks may differ by this part of a window, and still agree on a period's rows. */
  private static final int CLOCK_ERROR_SHARE = 24;

  private static final int STRIPES_OF_HOLDS = 16;

  /** A window's row and chain, in a ring that is partly empty. */
  private static final int WINDOW_BYTES = 48;

  final Budget budget;
  private final HeapShare.Part heap;
  private final List<Holds> holds = Stream.generate(Holds::new).limit(STRIPES_OF_HOLDS).toList();
  private final Warnings log;
  private volatile Terms terms;
  private volatile @Nullable Journal journal;

  /** Only the sweep uses these two. */
  private @Nullable Period swept;

  private boolean hasWarned;

  /** The cap of its table, which in a small heap may be below {@code maxEntries}. */
  private volatile int cap;

  private int reportedSize;

  BudgetLimit(int id, LimitConfig.Budget config, CallerResolver callers, Services services) {
    super(id, config, callers, services);
    log = services.log();
    terms = new Terms(config, keys(), clock);
    budget = new Budget(ruleOf(terms, config.maxEntries()), clock);
    heap = services.heap().newPart(/* hasPlaces= */ false);
  }

  /** Whether {@link #spend} is all that a call without a cost needs, which allocates nothing. */
  public boolean isPlain() {
    return terms.isPlain;
  }

  /** Returns zero, or the wait of a call that must be put to {@link #refuses}. */
  public long spend(long key, @Nullable Object user) {
    if (!isPlain()) {
      return admit(key, user, null, /* hasCost= */ false).wait;
    }
    long wait = budget.spend(key, tagOf(user));
    if (wait == 0) {
      tellSpent(key, 1);
    }
    return wait;
  }

  /** As {@link #spend}, for a call that has a plan or a cost, or wants to know what is left. */
  public Charge admit(long key, @Nullable Object user, @Nullable Object plan, boolean hasCost) {
    Charge charge = charge(key, user, plan, hasCost);
    charge.takeAndKeep();
    return charge;
  }

  @Override
  Charge charge(long key, @Nullable Object user, @Nullable Object plan, boolean hasCost) {
    Terms current = terms;
    return current.isPlain && !hasCost
        ? new Reservation(key, tagOf(user))
        : new Bill(this, current, key, tagOf(user), plan, hasCost);
  }

  private static int tagOf(@Nullable Object user) {
    return user instanceof String name && !name.isEmpty() ? Tag.USER : Tag.NONE;
  }

  /** What a call would find now, under the plan that its key last had. */
  public Quota quota(long key) {
    return usageOf(key).quota();
  }

  /** Of the keys that an operator's text names, and that have used anything. */
  public List<Usage> usageOf(String text) {
    return keysNamed(text).stream()
        .map(this::usageOf)
        .filter(any -> any.quota().used() > 0)
        .toList();
  }

  private Usage usageOf(long key) {
    Terms current = terms;
    String plan = current.planOf(budget.tag(Terms.rowOf(key, current.period())));
    Bill bill = new Bill(this, current, key, Tag.NONE, plan, /* hasCost= */ false);
    bill.look();
    return new Usage(idOf(key), bill.allowance.source(), Objects.requireNonNull(bill.quota));
  }

  /** Whether the state file keeps its counts. The built-in budgets' windows are too short. */
  public boolean outlivesRestart() {
    return nanos(terms.config.windowMs()) >= BudgetRule.LASTING_NANOS && !keys().perInstance;
  }

  Holds holdsOf(long row) {
    return holds.get((int) row & (STRIPES_OF_HOLDS - 1));
  }

  /** Under the monitor of the row's holds. */
  void count(long row, int cost, int tag) {
    if (cost > 0) {
      budget.add(row, cost, tag);
      tellSpent(row, cost);
    }
  }

  private void tellSpent(long row, int calls) {
    Journal listener = journal;
    if (listener != null) {
      listener.spent(this, row, calls);
    }
  }

  private void tell(Change change) {
    Journal listener = journal;
    if (listener != null) {
      listener.record(this, change);
    }
  }

  /** The change that stands for admitted calls of one key; null if their window is gone. */
  public @Nullable Change spending(long key, int calls) {
    return budget.spending(key, calls);
  }

  /** All calls of the key's open window, if it has one. */
  public @Nullable Change total(long key) {
    // A cost is never seen here before the journal has it, or the others would count it twice.
    synchronized (holdsOf(key)) {
      return budget.total(key);
    }
  }

  @Override
  public @Nullable List<Change> stateAsChanges(int part) {
    return keys().perInstance ? null : budget.totals(part);
  }

  @Override
  boolean free(long key) {
    long row = Terms.rowOf(key, terms.period());
    boolean hadCount = holdsOf(row).forget(row) || budget.total(row) != null;
    Change unlock = budget.unlocking(row);
    tell(unlock);
    budget.apply(unlock);
    return hadCount;
  }

  @Override
  public void clear() {
    tell(budget.clear());
    forgetHolds(clock.nanos());
    refusedKeys.removeIf(any -> true);
  }

  private void forgetHolds(long takenUntil) {
    holds.forEach(some -> some.forgetAll(takenUntil));
  }

  /** An instance exists in one process only, and so does its budget. */
  @Override
  public void share(@Nullable Journal journal) {
    this.journal = keys().perInstance ? null : journal;
  }

  @Override
  public synchronized void hashWith(Digest shared) {
    digest = shared;
    adopt(config(), keys().callers);
  }

  @Override
  public boolean apply(Change change) {
    Period period = terms.period();
    boolean isOver = period != null && change.at() - beforeStartOf(period) <= 0;
    return !isOver && !keys().perInstance && budget.apply(change);
  }

  @Override
  public LimitStatus status() {
    return status("budget", budget.size(), cap);
  }

  @Override
  long admitted() {
    return super.admitted() + budget.admitted();
  }

  @Override
  synchronized void adopt(LimitConfig other, CallerResolver callers) {
    LimitConfig.Budget config = (LimitConfig.Budget) other;
    super.adopt(config, callers);
    rule = Terms.describe(config, config.maxCalls());
    terms = new Terms(config, keys(), clock);
    heap.setMaxEntries(config.maxEntries());
    cap = 0;
    fitHeap();
  }

  /**
   * The cap moves in powers of two, so that the rule seldom changes. A lasting budget is never cut:
   * it is small, and its users pay for what it counts.
   */
  private synchronized void fitHeap() {
    int size = budget.size();
    heap.add((long) WINDOW_BYTES * (size - reportedSize));
    reportedSize = size;
    int wanted = terms.config.maxEntries();
    long affordable = Long.highestOneBit(heap.allowance() / WINDOW_BYTES);
    int fitting = outlivesRestart() ? wanted : (int) Math.min(wanted, affordable);
    if (fitting < wanted && size >= fitting) {
      heap.noteShortage();
    }
    if (fitting != cap) {
      cap = fitting;
      budget.setRule(ruleOf(terms, cap));
    }
  }

  @Override
  void sweep() {
    super.sweep();
    Period period = terms.period();
    if (period != null && !period.equals(swept)) {
      swept = period;
      budget.forgetAll(beforeStartOf(period));
    }
    budget.sweep();
    fitHeap();
    forgetHolds(clock.nanos() - nanos(terms.config.windowMs()));
    if (!hasWarned && outlivesRestart() && budget.hasLostUser()) {
      hasWarned = true;
      log.warn(
          "limit {} has more users than its table holds, and forgets what the lightest have used."
              + " Raise its maxEntries.",
          name());
    }
  }

  /** A row that is older belongs to an earlier period, and only takes up room. */
  private long beforeStartOf(Period period) {
    long error = terms.config.windowMs() / CLOCK_ERROR_SHARE;
    return clock.nanos() - nanos(clock.wallMillis() - period.start() + error);
  }

  private static BudgetRule ruleOf(Terms terms, int cap) {
    LimitConfig.Budget config = terms.config;
    return new BudgetRule(
        terms.fewestCalls(),
        nanos(config.windowMs()),
        cap,
        config.refill() == LimitConfig.Refill.STEADY,
        config.traits().resistsRotation());
  }

  /** A call that neither the metrics nor the cluster hear of until it is kept. */
  private final class Reservation extends Charge {
    private final int tag;
    private @Nullable Quota reserved;

    Reservation(long key, int tag) {
      super(BudgetLimit.this, key);
      this.tag = tag;
    }

    @Override
    void look() {
      quota = budget.peek(key);
      wait = quota.waitNanos();
    }

    @Override
    void take() {
      quota = budget.reserve(key, tag);
      wait = quota.waitNanos();
      reserved = wait == 0 ? quota : null;
    }

    @Override
    void giveBack() {
      if (reserved != null) {
        budget.refund(key, reserved);
        reserved = null;
        quota = budget.peek(key);
      }
    }

    @Override
    void keep() {
      if (reserved != null) {
        meter.record(0, true);
        tellSpent(key, 1);
        reserved = null;
      }
    }
  }
}
