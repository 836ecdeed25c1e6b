package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rules of a lockout in their plainest form: one attempt at a time, and no cap. */
public final class LockoutModel {
  private record Failure(long at, String account) {}

  private final Map<CallerId, List<Failure>> failures = new HashMap<>();
  private final Map<CallerId, Long> lockedUntil = new HashMap<>();
  private int maxAttempts;
  private long windowNanos;
  private long lockoutNanos;
  private long now;

  public void setRule(int maxAttempts, long windowNanos, long lockoutNanos) {
    this.maxAttempts = maxAttempts;
    this.windowNanos = windowNanos;
    this.lockoutNanos = lockoutNanos;
  }

  public void advance(long nanos) {
    now += nanos;
    failures.values().forEach(list -> list.removeIf(old -> now - old.at() >= windowNanos));
    lockedUntil.values().removeIf(until -> until <= now);
  }

  public long attempt(CallerId caller, Verdict verdict, String account) {
    long wait = lockedFor(caller);
    if (wait == 0 && verdict == Verdict.WRONG) {
      fail(caller, account, maxAttempts);
      if (caller.family() != null) {
        fail(caller.family(), account, 10 * maxAttempts);
      }
    } else if (wait == 0 && verdict == Verdict.RIGHT && !caller.equals(CallerId.UNKNOWN)) {
      failuresOf(caller).removeIf(failure -> failure.account().equals(account));
    }
    return wait;
  }

  public boolean unlock(CallerId caller) {
    boolean wasLocked = lockedFor(caller) > 0;
    for (CallerId key : new CallerId[] {caller, caller.family()}) {
      failures.remove(key);
      lockedUntil.remove(key);
    }
    return wasLocked;
  }

  public List<Wait> waits(long asOf) {
    return lockedUntil.entrySet().stream()
        .map(
            lock ->
                new Wait(
                    counterOf(lock.getKey()),
                    lock.getKey(),
                    null,
                    asOf,
                    lock.getValue() - now,
                    null))
        .toList();
  }

  private static Counter counterOf(CallerId key) {
    return key.toString().endsWith("/64") ? Counter.FAMILY : Counter.BURST;
  }

  private long lockedFor(CallerId caller) {
    return Math.max(
            lockedUntil.getOrDefault(caller, now), lockedUntil.getOrDefault(caller.family(), now))
        - now;
  }

  private void fail(CallerId key, String account, int max) {
    failuresOf(key).add(new Failure(now, account));
    if (failuresOf(key).size() >= max) {
      failures.remove(key);
      lockedUntil.put(key, now + lockoutNanos);
    }
  }

  private List<Failure> failuresOf(CallerId key) {
    return failures.computeIfAbsent(key, unused -> new ArrayList<>());
  }
}
