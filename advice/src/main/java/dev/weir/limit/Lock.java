package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/**
 * A live lockout.
 *
 * @param caller null for an overflow counter, which many callers share
 */
public record Lock(@Nullable CallerId caller, long remainingNanos) {
  /** Stands for the callers that share a counter of a full table. */
  public static final String OVERFLOW = "overflow";

  /** As the log and the status print it. */
  public String callerName() {
    return caller == null ? OVERFLOW : caller.toString();
  }
}
