package dev.weir.policy;

import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import dev.weir.limit.HeapShare;
import dev.weir.limit.lockout.Fingerprints;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * What every limit is given.
 *
 * @param guards whether the file in force has the guard on
 */
record Services(
    Clock clock,
    Digest digest,
    Fingerprints fingerprints,
    Semaphore threads,
    HeapShare heap,
    BooleanSupplier guards,
    Watchlist watchlist,
    Warnings log) {}
