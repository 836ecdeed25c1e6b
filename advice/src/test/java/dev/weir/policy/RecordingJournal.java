package dev.weir.policy;

import dev.weir.limit.Change;
import java.util.ArrayList;
import java.util.List;

/** Keeps what limits tell it, as the changes that a cluster would send. */
final class RecordingJournal implements Journal {
  final List<Change> changes = new ArrayList<>();

  @Override
  public void record(Limit limit, Change change) {
    changes.add(change);
  }

  @Override
  public void spent(BudgetLimit limit, long key, int calls) {
    changes.add(limit.spending(key, calls));
  }
}
