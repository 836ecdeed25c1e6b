package dev.weir.agent.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How sharing is going.
 *
 * @param problem why the server cannot be used; null when it can, or before the first answer
 * @param events how many were sent, applied, ignored, dropped and malformed, under those words
 */
public record ClusterStatus(
    String name,
    String url,
    boolean connected,
    @Nullable String problem,
    int queued,
    Map<String, Long> events) {}
