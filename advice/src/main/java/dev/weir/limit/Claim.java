package dev.weir.limit;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one attempt holds in a {@link Lockout}: its caller's slot and its family's. */
public final class Claim {
  final Slot own;
  final Slot family;
  boolean hasFamily;
  boolean resettable;
  int longestLine = WaitingLine.CAPACITY;

  /** Whether the line that the claim stands in is its family's. */
  boolean awaitsFamily;

  /** Completes with zero when a queued claim gets its slot, or with the wait of its refusal. */
  @Nullable CompletableFuture<Long> turn;

  /**
   * @param lingers whether the verdict may come after the call has returned; such a claim gives its
   *     slots up after one window, and must not be reused
   */
  public Claim(boolean lingers) {
    own = new Slot(lingers);
    family = new Slot(lingers);
  }

  /** Has the claim refused rather than stand behind so many others. */
  public void limitLine(int length) {
    longestLine = Math.min(length, WaitingLine.CAPACITY);
  }
}
