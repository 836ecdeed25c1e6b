package dev.weir.policy;

import dev.weir.limit.Change;

/** Hears what happens to shared limits. It is called inside the host's calls: it must not block. */
public interface Journal {
  void record(Limit limit, Change change);

  /** Calls were counted. This must not allocate; {@link BudgetLimit#spending} has the rest. */
  void spent(BudgetLimit limit, long key, int calls);
}
