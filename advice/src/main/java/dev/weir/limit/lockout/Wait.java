package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import org.jspecify.annotations.Nullable;

/**
 * The time for which one counter refuses a caller, a group of callers or an account.
 *
 * @param caller an address, a group of them or an account's hash; null for an overflow row
 * @param account as a client typed it, and only if that account has signed in
 * @param remainingNanos what is left of it at the time {@code since}
 * @param proxy on whose word alone the caller is blamed
 */
public record Wait(
    Counter counter,
    @Nullable CallerId caller,
    @Nullable String account,
    long since,
    long remainingNanos,
    @Nullable CallerId proxy) {

  /** Stands for the callers that share a row of a full table. */
  public static final String OVERFLOW = "overflow";

  /** As the log and the status print it. */
  public String callerName() {
    return caller == null ? OVERFLOW : counter == Counter.PASSWORD ? "password" : caller.toString();
  }

  /** The name of the field that holds {@link #callerName} in the log and the status. */
  public String subjectField() {
    return counter.isAccount() || counter == Counter.PASSWORD ? "key" : "caller";
  }

  long remaining(long now) {
    // Another thread may have started it just after this one read the clock.
    return Math.max(0, remainingNanos - Math.max(0, now - since));
  }

  /** By more than the second to which waits are rounded. */
  boolean outlasts(Wait other) {
    return remainingNanos - other.remaining(since) > Lockout.BUSY_WAIT_NANOS;
  }

  Wait asOf(long now) {
    return new Wait(counter, caller, account, now, remaining(now), proxy);
  }

  Wait named(@Nullable String name) {
    return new Wait(counter, caller, name, since, remainingNanos, proxy);
  }
}
