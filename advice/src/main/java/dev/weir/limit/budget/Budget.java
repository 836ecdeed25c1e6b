package dev.weir.limit.budget;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * So many calls per key in a window that opens with the key's first call. A refused call spends
 * nothing, and a full table drops the oldest window of a stripe. Keys are {@link Digest}s.
 */
public final class Budget {
  /** A little above a power of two, so that a full default table just fits its stripes' rings. */
  private static final int STRIPES = 9;

  /** A smaller table has one stripe, and so drops the very oldest window. */
  private static final int MIN_STRIPED = 4096;

  /** A bucket's calls are reported within this time, unless the cluster is down. */
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Clock clock;
  private final BudgetStripe[] stripes;
  private final AtomicInteger size = new AtomicInteger();
  private volatile BudgetRule rule;

  public Budget(BudgetRule rule, Clock clock) {
    this.rule = rule;
    this.clock = clock;
    long now = clock.nanos();
    stripes = new BudgetStripe[rule.maxEntries() < MIN_STRIPED ? 1 : STRIPES];
    Arrays.setAll(stripes, any -> new BudgetStripe(rule, size, now));
  }

  /** Changes the numbers; open windows and their calls stay. */
  public synchronized void setRule(BudgetRule next) {
    long now = clock.nanos();
    for (BudgetStripe stripe : stripes) {
      stripe.setRule(next, now);
    }
    rule = next;
    if (size.get() > next.maxEntries()) {
      sweep();
    }
  }

  /** Returns zero if the call is admitted, or else the nanoseconds until one will be. */
  public long spend(long key, int tag) {
    BudgetStripe stripe = stripeOf(key);
    long wait = stripe.spendWithoutLock(key, clock);
    if (wait == WindowRing.UNDECIDED) {
      long now = clock.nanos();
      wait = stripe.spend(key, tag, now);
      keepToCap(now);
    }
    return wait;
  }

  /** Spends a call that may yet be given back, and so does not count it as {@link #admitted}. */
  public Quota reserve(long key, int tag) {
    long now = clock.nanos();
    Quota quota = stripeOf(key).reserve(key, tag, now);
    keepToCap(now);
    return quota;
  }

  /** Gives a reserved call back, unless its window has ended. */
  public void refund(long key, Quota reserved) {
    stripeOf(key).refund(key, reserved.start(), clock.nanos());
  }

  /** Counts what an admitted call has cost, however little was left. */
  public void add(long key, int calls, int tag) {
    long now = clock.nanos();
    stripeOf(key).add(key, calls, tag, now);
    keepToCap(now);
  }

  /** Of the key's open window. */
  public int tag(long key) {
    Change total = total(key);
    return total == null ? Tag.NONE : Tag.parse(total.caller().origin());
  }

  /** Whether the table has been too small for its authenticated users. */
  public boolean hasLostUser() {
    return Arrays.stream(stripes).anyMatch(stripe -> stripe.kept.hasLostUser);
  }

  /** What a call would find now. */
  public Quota peek(long key) {
    return stripeOf(key).peek(key, clock.nanos());
  }

  /**
   * What another copy of this budget must apply to match calls that were admitted here. They are
   * dated by the key's latest window, and those that it cannot hold were in earlier ones. A
   * bucket's are dated now, since it may have filled again already.
   */
  public @Nullable Change spending(long key, int calls) {
    BudgetRule current = rule;
    long now = clock.nanos();
    Quota quota = stripeOf(key).peek(key, now);
    long held = quota.used();
    if (current.steady()) {
      held += current.refilledIn(REPORT_NANOS) + 1;
    }
    long at = current.steady() ? now : quota.start();
    return held == 0 ? null : change(Change.Kind.SPEND, at, key, Math.min(calls, held), tag(key));
  }

  /** The key's calls so far, as a change that can be applied twice; null if it has no window. */
  public @Nullable Change total(long key) {
    return stripeOf(key).total(key, clock.nanos());
  }

  /** The same for all keys of one stripe; null past the last. */
  public @Nullable List<Change> totals(int stripe) {
    return stripe < stripes.length ? stripes[stripe].totals(clock.nanos()) : null;
  }

  /** Applies a change that another copy made, so that the two copies' windows end together. */
  public boolean apply(Change change) {
    long now = clock.nanos();
    long key = change.label();
    switch (change.kind()) {
      case SPEND -> stripeOf(key).adopt(key, change.at(), change.amount(), now);
      case RAISE -> stripeOf(key).raise(key, change.at(), change.amount(), now);
      case UNLOCK -> stripeOf(key).forget(key, change.at(), now);
      case CLEAR -> forgetAll(change.at());
      default -> {
        return false;
      }
    }
    if (change.caller().origin() != null) {
      stripeOf(key).setTag(key, Tag.parse(change.caller().origin()), now);
    }
    keepToCap(now);
    return true;
  }

  /** The change that ends the window which a key has now, here or in another copy. */
  public Change unlocking(long key) {
    return change(Change.Kind.UNLOCK, clock.nanos(), key, 0, Tag.NONE);
  }

  /** Returns the change that does the same to another copy. */
  public Change clear() {
    long now = clock.nanos();
    // Another replica's clock may have dated a window a little ahead.
    forgetAll(now + rule.windowNanos());
    return Change.clear(now);
  }

  /** Drops the windows that have ended, and gives their memory back. */
  public void sweep() {
    long now = clock.nanos();
    for (BudgetStripe stripe : stripes) {
      stripe.sweep(now);
    }
    keepToCap(now);
  }

  /** The calls that {@link #spend} has ever admitted. */
  public long admitted() {
    return Arrays.stream(stripes).mapToLong(BudgetStripe::admitted).sum();
  }

  public int size() {
    return size.get();
  }

  /** Ends the windows that opened at {@code at} or earlier. */
  public void forgetAll(long at) {
    long now = clock.nanos();
    for (BudgetStripe stripe : stripes) {
      stripe.forgetAll(at, now);
    }
  }

  /** The cap was lowered, or two stripes took the last place at once. */
  private void keepToCap(long now) {
    boolean dropping = size.get() > rule.maxEntries();
    while (dropping) {
      dropping = false;
      for (BudgetStripe stripe : stripes) {
        dropping |= stripe.shed(now);
      }
    }
  }

  /**
   * The key is also the change's caller, by which a cluster tells what an unlock has undone. The
   * tag is that caller's origin, which is no part of its identity.
   */
  static Change change(Change.Kind kind, long at, long key, long calls, int tag) {
    CallerId caller = new CallerId(CallerId.UNKNOWN.high(), key, Tag.print(tag));
    return new Change(kind, at, Counter.BURST, caller, key, calls);
  }

  /** By the key's top bits, which no ring uses. */
  private BudgetStripe stripeOf(long key) {
    return stripes[(int) (((key >>> 40) * stripes.length) >>> 24)];
  }
}
