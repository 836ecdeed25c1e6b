package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/**
 * A live lockout or wait, as an operator sees it.
 *
 * @param caller an address, a group of them or an account's label; null for an overflow counter
 * @param account as a client typed it, and only if that account has signed in
 * @param proxy on whose word alone the caller is blamed; known only as the wait starts
 */
public record Lock(
    Counter counter,
    @Nullable CallerId caller,
    @Nullable String account,
    long remainingNanos,
    @Nullable CallerId proxy) {
  /** Stands for the callers that share a counter of a full table. */
  public static final String OVERFLOW = "overflow";

  public Lock(
      Counter counter, @Nullable CallerId caller, @Nullable String account, long remainingNanos) {
    this(counter, caller, account, remainingNanos, null);
  }

  Lock namedBy(@Nullable CallerId proxy) {
    return new Lock(counter, caller, account, remainingNanos, proxy);
  }

  /** As the log and the status print it. */
  public String callerName() {
    return caller == null ? OVERFLOW : caller.toString();
  }
}
