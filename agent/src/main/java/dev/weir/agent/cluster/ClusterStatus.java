package dev.weir.agent.cluster;

import org.jspecify.annotations.Nullable;

/**
 * How sharing is going. The counters are of events, from the start of the process.
 *
 * @param problem why the server cannot be used; null when it can, or before the first answer
 * @param ignored for a limit that is unknown, off or of another kind here, or overtaken by an
 *     unlock, or from a replica in shadow mode
 * @param dropped because the queue was full
 */
public record ClusterStatus(
    String name,
    String url,
    boolean connected,
    @Nullable String problem,
    int queued,
    long sent,
    long applied,
    long ignored,
    long dropped,
    long malformed) {}
