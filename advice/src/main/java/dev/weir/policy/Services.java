package dev.weir.policy;

import dev.weir.limit.Clock;
import dev.weir.limit.Digest;

/** What every limit is given. */
record Services(Clock clock, Digest digest, Warnings log) {}
