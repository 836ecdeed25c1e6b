package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/**
 * A live lockout.
 *
 * @param caller null for an overflow counter, which many callers share
 */
public record Lock(@Nullable CallerId caller, long remainingNanos) {}
