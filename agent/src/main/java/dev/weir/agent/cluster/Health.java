package dev.weir.agent.cluster;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Counts events, and logs each turn for the better or the worse once. */
final class Health {
  /** One that sends and one that receives. */
  private static final int LINKS = 2;

  final LongAdder sent = new LongAdder();
  final LongAdder applied = new LongAdder();
  final LongAdder ignored = new LongAdder();
  private final LongAdder dropped = new LongAdder();
  private final LongAdder malformed = new LongAdder();

  private final Logger log;
  private final Set<Link> up = new HashSet<>();
  private @Nullable String problem;
  private String expected = "";

  Health(Logger log) {
    this.log = log;
  }

  /** What was known of another server says nothing of this one. */
  synchronized void expect(@Nullable Endpoint endpoint) {
    if (!expected.equals(String.valueOf(endpoint))) {
      expected = String.valueOf(endpoint);
      up.clear();
      problem = null;
    }
  }

  synchronized void up(Link link, Endpoint endpoint) {
    if (expected.equals(endpoint.toString()) && up.add(link) && isConnected()) {
      problem = null;
      log.info("{}: connected and caught up", endpoint);
    }
  }

  synchronized void down(Link link, Endpoint endpoint, Throwable failure) {
    if (!expected.equals(endpoint.toString())) {
      return;
    }
    up.remove(link);
    String reason = endpoint.describe(failure);
    if (problem == null) {
      log.warn(
          "{}: disconnected ({}). Limits hold in this process alone until it is back.",
          endpoint,
          reason);
    }
    problem = reason;
  }

  synchronized boolean isConnected() {
    return up.size() == LINKS;
  }

  void dropped() {
    if (dropped.sum() == 0) {
      log.warn("cluster: the queue is full and events are dropped. The counts are sent later.");
    }
    dropped.increment();
  }

  void malformed() {
    if (malformed.sum() == 0) {
      log.warn("cluster: skipped an event that is malformed or of another format version.");
    }
    malformed.increment();
  }

  synchronized ClusterStatus status(Endpoint endpoint, int queued) {
    Map<String, Long> events = new LinkedHashMap<>();
    events.put("sent", sent.sum());
    events.put("applied", applied.sum());
    events.put("ignored", ignored.sum());
    events.put("dropped", dropped.sum());
    events.put("malformed", malformed.sum());
    return new ClusterStatus(
        endpoint.name, endpoint.url.toString(), isConnected(), problem, queued, events);
  }
}
