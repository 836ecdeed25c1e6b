package dev.weir.policy;

import dev.weir.config.ErrorTemplate;
import dev.weir.limit.budget.Quota;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one request or call owes one limit. A request's {@link Admission} guards it. */
public abstract class Charge {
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

  /** Both at once, for a call that nothing else can refuse. */
  void takeAndKeep() {
    take();
    keep();
  }

  /**
   * Counts the cost of a call that said it would have one. It may come on any thread, and only the
   * first counts. A charge that is kept and then given back without it costs 1.
   */
  public void settle(int cost) {}

  /**
   * The cost that an expression's value stands for, rounded up; negative if it stands for none. No
   * value costs 1.
   */
  public static int costOf(@Nullable Object value) {
    try {
      double cost =
          value instanceof Number number
              ? number.doubleValue()
              : value == null ? 1 : Double.parseDouble(value.toString());
      return cost >= 0 ? (int) Math.ceil(cost) : -1;
    } catch (NumberFormatException notNumeric) {
      return -1;
    }
  }

  public final @Nullable Quota quota() {
    return quota;
  }

  /** The rule that applies to the key, for errors. */
  String rule() {
    return limit.rule;
  }

  final Refusal refusalOfRequest() {
    return new Refusal(ErrorTemplate.ROUTE, wait, "", rule());
  }
}
