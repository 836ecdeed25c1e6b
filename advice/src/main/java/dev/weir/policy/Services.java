package dev.weir.policy;

import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import org.slf4j.Logger;

/** What every limit is given. */
record Services(Clock clock, Digest digest, Logger log) {}
