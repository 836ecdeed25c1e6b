package dev.weir.agent.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How sharing is going.
 *
 * @param hasJoined whether this process has ever caught up with the cluster
 * @param problem why the server cannot be used; null when it can, or before the first answer
 * @param events how many were sent, applied, ignored, dropped and malformed, under those words
 */
public record ClusterStatus(
    String name,
    String url,
    boolean connected,
    boolean hasJoined,
    @Nullable String problem,
    int queued,
    Map<String, Long> events) {
  /**
   * Null once it has joined. A later outage is no gap, since the limits hold what they have read.
   */
  public @Nullable String gap() {
    return hasJoined
        ? null
        : "The cluster has never connected, so the other replicas' counts and places are unknown"
            + " here. Check cluster.url and the server.";
  }
}
