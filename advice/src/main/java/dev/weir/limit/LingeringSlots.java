package dev.weir.limit;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Held slots whose verdict may never come, oldest first. Their ledger's lock guards them. */
final class LingeringSlots {
  /** They may fill a quarter of the table, which leaves the rest to counts and lockouts. */
  private static final int ENTRIES_PER_SLOT = 4;

  /** Even a tiny table must let a host have many checks under way. */
  private static final int MIN_CAPACITY = 256;

  private final Map<Slot, Long> takenAt = new LinkedHashMap<>();

  void add(Slot slot, long now) {
    takenAt.put(slot, now);
  }

  void remove(Slot slot) {
    takenAt.remove(slot);
  }

  /** The oldest slot, if it has had its window or there are too many. */
  @Nullable Slot overdue(long now, LockoutRule rule) {
    if (takenAt.isEmpty()) {
      return null;
    }
    Map.Entry<Slot, Long> oldest = takenAt.entrySet().iterator().next();
    int capacity = Math.max(MIN_CAPACITY, rule.maxEntries() / ENTRIES_PER_SLOT);
    // Whatever maxAttempts is, one caller must not be able to push out its own slots.
    boolean crowded = takenAt.size() - rule.maxAttempts() >= capacity;
    return crowded || now - oldest.getValue() >= rule.windowNanos() ? oldest.getKey() : null;
  }

  @Nullable Slot oldest() {
    return takenAt.isEmpty() ? null : takenAt.keySet().iterator().next();
  }
}
