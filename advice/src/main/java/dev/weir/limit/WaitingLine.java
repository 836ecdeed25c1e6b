package dev.weir.limit;

import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The attempts of one caller that wait for a slot, first come first served. */
final class WaitingLine {
  static final int CAPACITY = 256;

  /** How long a line may stand still. A line that moves is waited out however long it takes. */
  static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** A waiting attempt; its turn completes with zero for a slot, or with the wait of a refusal. */
  record Waiter(Slot slot, CompletableFuture<Long> turn, long since) {}

  private final ArrayDeque<Waiter> waiters = new ArrayDeque<>();
  private long lastVerdict;

  WaitingLine(long now) {
    lastVerdict = now;
  }

  CompletableFuture<Long> join(Slot slot, long now) {
    Waiter waiter = new Waiter(slot, new CompletableFuture<>(), now);
    waiters.add(waiter);
    return waiter.turn();
  }

  int length() {
    return waiters.size();
  }

  @Nullable Waiter first() {
    return waiters.peek();
  }

  void removeFirst() {
    waiters.remove();
  }

  void dismiss(Slot slot) {
    waiters.removeIf(
        waiter -> waiter.slot() == slot && waiter.turn().complete(Lockout.CROWDED_WAIT_NANOS));
  }

  void noteVerdict(long now) {
    lastVerdict = now;
  }

  boolean hasWaitedInVain(Waiter waiter, long now) {
    return now - waiter.since() >= PATIENCE_NANOS && now - lastVerdict >= PATIENCE_NANOS;
  }
}
