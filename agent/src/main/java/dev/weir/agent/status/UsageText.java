package dev.weir.agent.status;

import static dev.weir.agent.status.Wording.number;

import dev.weir.limit.budget.Quota;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Tells what a key has used of its budgets. The key may be a secret, so it is shown by its id. */
public final class UsageText {
  private UsageText() {}

  /** Empty if no budget has a count for it. */
  public static List<String> lines(Limits limits, String key) {
    List<String> lines = new ArrayList<>();
    for (BudgetLimit limit : limits.all(BudgetLimit.class)) {
      for (Usage usage : limit.usageOf(key)) {
        Quota quota = usage.quota();
        lines.add(
            (limit.name() + ": " + usage.id() + " has used ")
                + (number(quota.used()) + " of " + number(quota.limit()))
                + (usage.source().isEmpty() ? "" : " (" + usage.source() + ")")
                + (", and resets in "
                    + Wording.span(TimeUnit.NANOSECONDS.toMillis(quota.resetNanos()))
                    + "."));
      }
    }
    return lines;
  }
}
