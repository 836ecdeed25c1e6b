package dev.weir.limit;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change.Kind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells a listener, if there is one, what happens in one {@link Ledger}. */
final class Recorder {
  private final boolean family;
  private volatile @Nullable Consumer<Change> listener;

  Recorder(boolean family) {
    this.family = family;
  }

  void setListener(@Nullable Consumer<Change> listener) {
    this.listener = listener;
  }

  void failure(Slot slot, long at, long account) {
    Consumer<Change> current = listener;
    if (current != null) {
      current.accept(new Change(Kind.FAILURE, at, slot.caller(), family, account, 0));
    }
  }

  void reset(Slot slot, long at, long account) {
    Consumer<Change> current = listener;
    if (current != null) {
      current.accept(new Change(Kind.RESET, at, slot.caller(), family, account, 0));
    }
  }

  /** An overflow counter stands for other callers in each process, so its lockout is not told. */
  void lock(Tally tally) {
    Consumer<Change> current = listener;
    if (current != null && !tally.isShared()) {
      current.accept(tally.lockAsChange(family));
    }
  }

  void unlock(CallerId caller, long at) {
    Consumer<Change> current = listener;
    if (current != null) {
      current.accept(new Change(Kind.UNLOCK, at, caller, family, 0, 0));
    }
  }

  void clear(long at) {
    Consumer<Change> current = listener;
    if (current != null) {
      current.accept(Change.clear(at));
    }
  }
}
