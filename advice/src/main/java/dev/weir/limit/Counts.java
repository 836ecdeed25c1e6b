package dev.weir.limit;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Table.OpenEntry;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One counter at work: it applies its {@link Rule} to its keys' entries, and tells what changed.
 */
final class Counts {
  private final Counter counter;
  private final Clock clock;
  private final Listeners listeners;
  private final Table table;
  private final Overflow overflow;
  private volatile Rule rule;

  Counts(
      Counter counter, Rule rule, Table.Bounds bounds, Clock clock, Digest digest, Listeners to) {
    this.counter = counter;
    this.rule = rule;
    this.clock = clock;
    listeners = to;
    table = new Table(bounds);
    overflow = new Overflow(rule, digest);
  }

  void setRule(Rule rule, Table.Bounds bounds) {
    this.rule = rule;
    table.setBounds(bounds);
    overflow.setRule(rule);
  }

  /** The failures that the key has left, or else its wait as a negative number. */
  long standing(Key key) {
    Object found = table.peek(key.hash);
    if (found != Table.ABSENT) {
      return standing(table, key.hash, found, key);
    }
    if (overflow.table.size() == 0) {
      return rule.mostLeft();
    }
    long shared = overflow.hashOf(key);
    return standing(overflow.table, shared, overflow.table.peek(shared), key);
  }

  private long standing(Table in, long hash, @Nullable Object found, Key key) {
    long now = clock.nanos();
    if (found instanceof Wait wait && wait.remaining(now) > 0) {
      return refusal(wait, key, now);
    }
    try (OpenEntry entry = in.open(hash, now, false)) {
      if (entry == null) {
        return rule.mostLeft();
      }
      return entry.attachment instanceof Wait wait
          ? refusal(wait, key, now)
          : rule.left(entry, now);
    }
  }

  private static long refusal(Wait wait, Key key, long now) {
    if (key.hasSignedIn && wait.name == null && wait.caller != null) {
      wait.name = key.shownName();
    }
    return -wait.remaining(now);
  }

  boolean has(Key key) {
    return table.peek(key.hash) != Table.ABSENT;
  }

  /** The value of the key's entry, or zero. */
  long value(Key key, long now) {
    if (!has(key)) {
      return 0;
    }
    try (OpenEntry entry = table.open(key.hash, now, false)) {
      return entry == null ? 0 : entry.value;
    }
  }

  /** Counts a failure, and returns the value that the key's entry had before. */
  long fail(Key key, long now, long amount) {
    Rule current = rule;
    long before;
    Wait started;
    try (OpenEntry entry = openOrOverflow(key, now)) {
      if (entry == null) {
        return 0;
      }
      before = entry.value;
      long timeBefore = entry.time;
      boolean wasWaiting = entry.isWaiting();
      started = start(entry, key, current.fail(entry, now, amount));
      if (isHeard() && !(current instanceof Rule.Level) && !wasWaiting) {
        tellFailure(key, now, amount, started);
      } else if (isHeard() && current instanceof Rule.Level level && !overflow.owns(entry)) {
        if (entry.value != before || entry.time != timeBefore) {
          tell(Kind.RAISE, now, key, key.account, level.level(entry));
        }
      }
    }
    announce(started, key, now);
    return before;
  }

  /** An overflow counter stands for other keys in each process, so its lockout is not told. */
  private void tellFailure(Key key, long at, long label, @Nullable Wait started) {
    if (started == null || started.caller == null) {
      tell(Kind.FAILURE, at, key, label, 0);
    } else {
      tell(Kind.LOCK, started.since, key, 0, started.nanos);
    }
  }

  /** Takes failures back, and returns the value that the key's entry had before. */
  long forgive(Key key, long amount, boolean earnsCredit) {
    if (!earnsCredit && !has(key)) {
      return 0;
    }
    long now = clock.nanos();
    Rule current = rule;
    // An entry of its own would free the key from an overflow counter, which no success resets.
    boolean add = earnsCredit && overflow.table.size() == 0;
    try (OpenEntry entry = table.open(key.hash, now, add)) {
      if (entry == null) {
        return 0;
      }
      long before = entry.value;
      if (current.forgive(entry, now, amount) && isHeard()) {
        if (current instanceof Rule.Level level) {
          tell(Kind.SET, now, key, key.account, level.level(entry));
        } else {
          tell(Kind.RESET, now, key, amount, 0);
        }
      }
      return before;
    }
  }

  /**
   * Applies what happened elsewhere, if it fits the rule. Only a lockout that it completes is told.
   */
  boolean apply(Key key, Change change) {
    Rule current = rule;
    if (!counter.isReplicated() || change.isLevel() != current instanceof Rule.Level) {
      return false;
    }
    long now = clock.nanos();
    boolean adds =
        switch (change.kind()) {
          case LOCK -> now - change.at() < change.amount();
          case RESET -> false;
          default -> true;
        };
    Wait completed = null;
    boolean overflows = adds && change.kind() != Kind.SET;
    try (OpenEntry entry = overflows ? openOrOverflow(key, now) : table.open(key.hash, now, adds)) {
      if (entry == null) {
        return true;
      }
      if (current instanceof Rule.Level level) {
        start(entry, key, level.merge(entry, change.kind(), change.at(), change.amount()));
      } else if (change.kind() == Kind.LOCK) {
        adoptLock(entry, key, change, adds);
      } else if (change.kind() == Kind.RESET) {
        current.forgive(entry, change.at(), change.label());
      } else if (current.stillCounts(now - change.at())) {
        completed = start(entry, key, current.fail(entry, change.at(), change.label()));
        if (completed != null && completed.caller != null && isHeard()) {
          tell(Kind.LOCK, completed.since, key, 0, completed.nanos);
        }
      }
    }
    announce(completed, key, now);
    return true;
  }

  /** Of two lockouts, the one that ends later stands. One that is over still used failures up. */
  private void adoptLock(Entry entry, Key key, Change lock, boolean isLive) {
    if (!isLive) {
      rule.forget(entry, lock.at());
    } else if (!(entry.attachment instanceof Wait own)
        || lock.at() + lock.amount() - (own.since + own.nanos) > 0) {
      entry.clear();
      entry.time = lock.at();
      start(entry, key, lock.amount());
    }
  }

  /** A key with no entry gets one if it can, which takes over its overflow counter's failures. */
  private @Nullable OpenEntry openOrOverflow(Key key, long now) {
    Entry inherited = overflow.table.size() > 0 && !has(key) ? overflow.copyFor(key, now) : null;
    if (inherited == null || !inherited.isWaiting()) {
      OpenEntry own = table.open(key.hash, now, true);
      if (own != null) {
        if (inherited != null && own.isEmpty()) {
          own.copy(inherited);
        }
        return own;
      }
    }
    // A repeat that cannot be remembered counts as a guess, which needs no shared counter.
    return counter.isReplicated() ? overflow.table.open(overflow.hashOf(key), now, true) : null;
  }

  private @Nullable Wait start(Entry entry, Key key, long nanos) {
    if (key.hasSignedIn && counter.isAccount()) {
      entry.count = 1;
    }
    if (nanos == 0) {
      return null;
    }
    boolean shared = overflow.owns(entry);
    Wait wait = new Wait(shared ? null : key.caller(), key.account, entry.time, nanos);
    wait.name = shared ? null : key.shownName();
    entry.attachment = wait;
    return wait;
  }

  /** Forgets what dates from no later than {@code upTo}, and tells whether that ended a wait. */
  boolean forget(Key key, long upTo) {
    long now = clock.nanos();
    try (OpenEntry own = table.open(key.hash, now, false)) {
      if (own != null) {
        return forget(own, upTo);
      }
    }
    try (OpenEntry shared = overflow.table.open(overflow.hashOf(key), now, false)) {
      return shared != null && forget(shared, upTo);
    }
  }

  /** Drops the key's entry, wait and all. */
  void clear(Key key) {
    if (has(key)) {
      forget(key, clock.nanos());
    }
  }

  /** Like {@link #forget}, for the waiting keys that a test picks. */
  boolean forgetWaiting(Predicate<Wait> picked, long upTo) {
    boolean[] ended = {false};
    table.forEach(
        clock.nanos(),
        true,
        entry ->
            ended[0] |=
                entry.attachment instanceof Wait wait && picked.test(wait) && forget(entry, upTo));
    return ended[0];
  }

  void forgetAll(long upTo) {
    forEach(false, entry -> forget(entry, upTo));
  }

  private boolean forget(Entry entry, long upTo) {
    boolean ends = entry.attachment instanceof Wait wait && upTo - wait.since >= 0;
    if (ends) {
      entry.clear();
    }
    rule.forget(entry, upTo);
    return ends;
  }

  void forEachWait(Consumer<Wait> visitor) {
    forEach(true, entry -> visitor.accept((Wait) entry.attachment));
  }

  /** Gives the changes that would start the live waits in another copy. */
  void retell(Consumer<Change> listener) {
    table.forEach(
        clock.nanos(),
        true,
        entry -> {
          if (counter.isReplicated()
              && entry.attachment instanceof Wait wait
              && wait.caller != null) {
            CallerId caller = wait.caller;
            listener.accept(
                rule instanceof Rule.Level level
                    ? new Change(
                        Kind.RAISE, wait.since, counter, caller, wait.account, level.level(entry))
                    : new Change(Kind.LOCK, wait.since, counter, caller, 0, wait.nanos));
          }
        });
  }

  private void forEach(boolean waitingOnly, Consumer<Entry> visitor) {
    long now = clock.nanos();
    table.forEach(now, waitingOnly, visitor);
    overflow.table.forEach(now, waitingOnly, visitor);
  }

  void prune(long now) {
    table.prune(now);
    overflow.table.prune(now);
  }

  int size() {
    return table.size();
  }

  private boolean isHeard() {
    return counter.isReplicated() && listeners.hearChanges();
  }

  private void tell(Kind kind, long at, Key key, long label, long amount) {
    listeners.changed(new Change(kind, at, counter, key.caller(), label, amount));
  }

  private void announce(@Nullable Wait started, Key key, long now) {
    if (started != null) {
      listeners.locked(started.describe(counter, now).namedBy(key.proxy()));
    }
  }
}
