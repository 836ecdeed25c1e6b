package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/** One attempt's place in one {@link Ledger}. Mutable, so that a thread can reuse it. */
final class Slot {
  /** Whether the verdict may come after the call has returned, or never. */
  final boolean lingers;

  long high;
  long low;
  long hash;
  @Nullable String origin;

  /** The cell that this slot holds in {@link Lanes}, if any. */
  int cell = Lanes.NONE;

  /** The tally that counts this slot as in flight, if any. Written under the ledger's lock. */
  @Nullable Tally tally;

  Slot(boolean lingers) {
    this.lingers = lingers;
  }

  @SuppressWarnings("ReferenceEquality") // Only spares the collector's write barrier.
  void aim(long high, long low, @Nullable String origin, Digest digest) {
    this.high = high;
    this.low = low;
    this.hash = digest.of(high, low);
    if (this.origin != origin) {
      this.origin = origin;
    }
  }

  CallerId caller() {
    return new CallerId(high, low, origin);
  }
}
