package dev.weir.policy;

import dev.weir.limit.budget.Quota;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one request owes one limit. Its {@link Admission} guards it. */
abstract class Charge {
  final KeyedLimit limit;
  final long key;

  /** As the limit was when the request came, whatever a reload does meanwhile. */
  final boolean enforced;

  /** Zero unless the limit has nothing left for the key. */
  long wait;

  /** Null for a limit that has none. */
  @Nullable Quota quota;

  Charge(KeyedLimit limit, long key) {
    this.limit = limit;
    this.key = key;
    enforced = limit.enforces();
  }

  /** Finds the wait without taking anything, if taking and giving back would leave a trace. */
  void look() {}

  /** Takes the request's share, or finds the wait. */
  abstract void take();

  /** Offers the name of the key, which costs something to make, after {@link #take}. */
  void name(Supplier<String> name) {}

  /** Undoes {@link #take}, if that took anything. */
  abstract void giveBack();

  /** The request is admitted for good. */
  abstract void keep();
}
