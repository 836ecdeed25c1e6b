package dev.weir.limit.budget;

import static dev.weir.limit.budget.WindowRing.ABSENT;
import static dev.weir.limit.budget.WindowRing.UNDECIDED;

import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The windows of some of a budget's keys, under one lock.
 *
 * <p>Fixed windows all last equally long, so the order in which they open is the order in which
 * they end, and both pruning and eviction look only at the oldest. A window that is opened anew in
 * its old row, as a busy token bucket is, goes to the back when it comes up. One that is worth
 * keeping when a full table would drop it moves to the {@link KeptWindows}.
 */
final class BudgetStripe {
  /** Copies of one window may be dated this far apart, and are then left as they are. */
  private static final long CLOCK_ERROR_NANOS = 1_000_000;

  /** The windows of all stripes. A flood replaces one window with another, and only reads it. */
  private final AtomicInteger total;

  private volatile BudgetRule rule;
  private volatile WindowRing recent = new WindowRing(WindowRing.MIN_CAPACITY);
  private final QuickSpender quickSpender = new QuickSpender();
  final KeptWindows kept = new KeptWindows();

  /** The latest time at which windows were opened or dropped. */
  private long latest;

  /** What the rows' calls lack of those admitted by {@link #spend}. It spares a call an atomic. */
  private long otherCalls;

  BudgetStripe(BudgetRule rule, AtomicInteger total, long now) {
    this.rule = rule;
    this.total = total;
    latest = now;
  }

  long spendWithoutLock(long key, Clock clock) {
    return quickSpender.spend(recent, rule, key, clock);
  }

  synchronized long spend(long key, int tag, long arrival) {
    long now = advance(arrival);
    WindowRing ring = ringOf(key, now);
    if (ring == null) {
      open(key, now, 1, tag, now);
      return 0;
    }
    long wait = ring.spend(ring.find(key), key, now, rule);
    while (wait == UNDECIDED) {
      if (renew(ring, ring.find(key), now)) {
        return 0;
      }
      wait = ring.spend(ring.find(key), key, now, rule);
    }
    return wait;
  }

  /**
   * Opens an ended window anew with one call, and tells whether it did. A bucket that has not been
   * full for a whole window is dated forward instead, so that its calls cannot overflow.
   */
  private boolean renew(WindowRing ring, long number, long now) {
    int calls = ring.close(number);
    long age = now - ring.start(number);
    if (rule.hasEnded(Math.max(0, age), calls)) {
      ring.rewrite(number, now, 1);
      otherCalls += calls;
      return true;
    }
    long windows = age / rule.windowNanos();
    int refilled = (int) Math.min(calls, windows * rule.maxCalls());
    ring.rewrite(number, ring.start(number) + windows * rule.windowNanos(), calls - refilled);
    otherCalls += refilled;
    return false;
  }

  synchronized Quota reserve(long key, int tag, long now) {
    long wait = spend(key, tag, now);
    otherCalls -= wait == 0 ? 1 : 0;
    Quota left = peek(key, now);
    return new Quota(left.limit(), left.used(), left.resetNanos(), wait, left.start());
  }

  synchronized Quota peek(long key, long arrival) {
    long now = advance(arrival);
    WindowRing ring = openRingOf(key, now);
    if (ring == null) {
      return new Quota(rule.maxCalls(), 0, 0, 0, now);
    }
    long number = ring.find(key);
    long age = ageOf(ring, number, now);
    int calls = ring.calls(number);
    long reset = rule.length(calls) - age;
    return new Quota(
        rule.maxCalls(),
        rule.used(age, calls),
        reset,
        rule.waitFor(age, calls),
        ring.start(number));
  }

  synchronized void refund(long key, long start, long now) {
    WindowRing ring = openRingOf(key, advance(now));
    if (ring != null && (rule.steady() || ring.start(ring.find(key)) == start)) {
      ring.add(ring.find(key), -1);
      otherCalls++;
    }
  }

  synchronized void add(long key, int calls, int tag, long now) {
    adopt(key, now, calls, now);
    setTag(key, tag, now);
  }

  /** Adds calls that were admitted already, in a window that opened at {@code start}. */
  synchronized void adopt(long key, long start, long amount, long now) {
    int calls = (int) Math.min(amount, rule.ceiling());
    if (calls <= 0 || now - start >= rule.windowNanos()) {
      return;
    }
    WindowRing ring = ringOf(key, now);
    if (ring == null || hasEnded(ring, ring.find(key), now)) {
      replace(ring, key, start, calls, now);
      return;
    }
    long number = ring.find(key);
    int held = ring.calls(number);
    int room = rule.ceiling() - rule.used(ageOf(ring, number, now), held);
    calls = Math.max(0, Math.min(calls, Math.min(room, Integer.MAX_VALUE - 1 - held)));
    ring.add(number, calls);
    otherCalls -= calls;
  }

  /**
   * Takes another copy's total for a window that opened at {@code start}, which changes nothing if
   * it is known. Of two buckets the emptier stands. Two fixed windows become the earlier one.
   */
  synchronized void raise(long key, long start, long amount, long now) {
    long most = rule.ceiling() + (rule.steady() ? rule.refilledIn(now - start) : 0);
    int calls = (int) Math.min(amount, Math.min(most, Integer.MAX_VALUE - 1));
    if (rule.hasEnded(now - start, calls)) {
      return;
    }
    WindowRing ring = ringOf(key, now);
    if (ring == null || hasEnded(ring, ring.find(key), now)) {
      replace(ring, key, start, calls, now);
      return;
    }
    long number = ring.find(key);
    long later = start - ring.start(number);
    boolean isEarlier = later < -CLOCK_ERROR_NANOS;
    if (rule.steady() && later + rule.length(calls) > rule.length(ring.calls(number))) {
      replace(ring, key, start, calls, now);
    } else if (!rule.steady() && (isEarlier || calls > ring.calls(number))) {
      int held = ring.close(number);
      ring.rewrite(number, isEarlier ? start : ring.start(number), Math.max(calls, held));
      otherCalls -= Math.max(0, calls - held);
    }
  }

  /** Gives a key a window whose calls were admitted elsewhere, in its old row if it has one. */
  private void replace(@Nullable WindowRing ring, long key, long start, int calls, long now) {
    if (ring == null) {
      open(key, start, calls, Tag.NONE, now);
    } else {
      otherCalls += ring.close(ring.find(key));
      ring.rewrite(ring.find(key), start, calls);
    }
    otherCalls -= calls;
  }

  synchronized void setTag(long key, int tag, long now) {
    WindowRing ring = ringOf(key, now);
    if (ring != null) {
      ring.setTag(ring.find(key), tag);
    }
  }

  /** The key's open window, as the change that {@link #raise} takes. */
  synchronized @Nullable Change total(long key, long now) {
    WindowRing ring = openRingOf(key, now);
    return ring == null ? null : totalOf(ring, ring.find(key));
  }

  /** The same for all open windows, oldest first. */
  synchronized List<Change> totals(long now) {
    List<Change> totals = new ArrayList<>();
    for (WindowRing ring : rings()) {
      for (long number = ring.oldest(); number < ring.oldest() + ring.size(); number++) {
        if (!hasEnded(ring, number, now)) {
          totals.add(totalOf(ring, number));
        }
      }
    }
    return totals;
  }

  private static Change totalOf(WindowRing ring, long number) {
    return Budget.change(
        Change.Kind.RAISE,
        ring.start(number),
        ring.key(number),
        ring.calls(number),
        ring.tag(number));
  }

  /** Ends the key's window unless it opened after {@code at}. */
  synchronized void forget(long key, long at, long now) {
    WindowRing ring = openRingOf(key, now);
    if (ring != null && ring.start(ring.find(key)) - at <= 0) {
      otherCalls += ring.close(ring.find(key));
    }
  }

  /** Ends the windows that opened at {@code at} or earlier. */
  synchronized void forgetAll(long at, long now) {
    for (WindowRing ring : rings()) {
      for (long number = ring.oldest(); number < ring.oldest() + ring.size(); number++) {
        otherCalls += ring.start(number) - at > 0 ? 0 : ring.close(number);
      }
    }
    sweep(now);
  }

  /** A bucket's calls mean something only at one pace, so they are settled when that changes. */
  synchronized void setRule(BudgetRule next, long now) {
    if (!next.equals(rule) && (rule.steady() || next.steady())) {
      for (WindowRing ring : rings()) {
        for (long number = ring.oldest(); number < ring.oldest() + ring.size(); number++) {
          long age = ageOf(ring, number, now);
          int calls = ring.close(number);
          int used =
              rule.hasEnded(age, calls) ? 0 : Math.min(rule.used(age, calls), next.maxCalls());
          ring.rewrite(number, now, used);
          otherCalls += calls - used;
        }
      }
    }
    rule = next;
  }

  /** Drops the windows that have ended, and gives their memory back. */
  synchronized void sweep(long now) {
    prune(advance(now));
    recent = recent.shrunk();
    kept.rings.replaceAll(WindowRing::shrunk);
  }

  /** Drops a window if the table is too full, and tells whether it did. */
  synchronized boolean shed(long now) {
    boolean dropped = total.get() > rule.maxEntries() && evict(now);
    if (dropped) {
      total.decrementAndGet();
    }
    return dropped;
  }

  synchronized long admitted() {
    return otherCalls + rings().stream().mapToLong(WindowRing::totalCalls).sum();
  }

  /** A call that was held up must not reopen a dropped window, or open one out of order. */
  private long advance(long arrival) {
    latest = arrival - latest > 0 ? arrival : latest;
    return latest;
  }

  /** Where the key has a row. One that has ended in its turn is dropped, to keep the order. */
  private @Nullable WindowRing ringOf(long key, long now) {
    WindowRing ring = recent.find(key) != ABSENT ? recent : kept.ringOf(key);
    return ring == null || (prune(ring, now) > 0 && ring.find(key) == ABSENT) ? null : ring;
  }

  private @Nullable WindowRing openRingOf(long key, long now) {
    WindowRing ring = ringOf(key, now);
    return ring == null || hasEnded(ring, ring.find(key), now) ? null : ring;
  }

  private void open(long key, long start, int calls, int tag, long now) {
    if (total.get() >= rule.maxEntries() || recent.isFull()) {
      prune(now);
    }
    if (total.get() < rule.maxEntries() || !evict(now)) {
      total.incrementAndGet();
    }
    if (recent.isFull()) {
      recent = recent.withRoom();
    }
    recent.open(key, start, calls, tag);
  }

  private boolean evict(long now) {
    WindowRing cheapest = kept.cheapest(recent, rule, now);
    if (cheapest != null) {
      otherCalls += cheapest.dropOldest();
    }
    return cheapest != null;
  }

  /** Those with the older windows first. */
  private List<WindowRing> rings() {
    List<WindowRing> rings = new ArrayList<>(kept.rings);
    rings.add(recent);
    return rings;
  }

  private void prune(long now) {
    prune(recent, now);
    for (int i = 0; i < kept.rings.size(); i++) {
      prune(kept.rings.get(i), now);
    }
  }

  private int prune(WindowRing ring, long now) {
    int dropped = 0;
    while (ring.size() > 0) {
      if (hasEnded(ring, ring.oldest(), now)) {
        otherCalls += ring.dropOldest();
        dropped++;
      } else if (ring.wasRewritten(ring.oldest())) {
        ring.moveOldestTo(ring);
      } else {
        break;
      }
    }
    if (dropped > 0) {
      total.addAndGet(-dropped);
    }
    return dropped;
  }

  private boolean hasEnded(WindowRing ring, long number, long now) {
    return rule.hasEnded(ageOf(ring, number, now), ring.calls(number));
  }

  private static long ageOf(WindowRing ring, long number, long now) {
    return Math.max(0, now - ring.start(number));
  }
}
