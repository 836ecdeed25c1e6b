package dev.weir.policy;

import dev.weir.config.Mode;

/**
 * A limit's figures. The counters run from the start of the process.
 *
 * @param kind "lockout", "budget", "concurrency" or "cooldown"
 * @param refused for a cooldown, the requests that were deferred
 * @param wouldRefuse what shadow mode let through but enforcing would not
 */
public record LimitStatus(
    String name,
    String scope,
    String kind,
    Mode mode,
    long admitted,
    long refused,
    long wouldRefuse,
    long lockouts,
    int entries,
    int maxEntries) {}
