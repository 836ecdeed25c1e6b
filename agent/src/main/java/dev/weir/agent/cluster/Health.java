package dev.weir.agent.cluster;

import dev.weir.agent.cluster.Rewrite.Outcome;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Counts events, and logs each turn for the better or the worse once. */
final class Health {
  /** One that sends and one that receives. */
  private static final int LINKS = 2;

  private static final String NO_ROOM =
      "Redis has no room for the places, waits and budgets. Raise its maxmemory.";

  final LongAdder sent = new LongAdder();
  final LongAdder applied = new LongAdder();
  final LongAdder ignored = new LongAdder();
  final LongAdder dropped = new LongAdder();
  private final LongAdder malformed = new LongAdder();

  private final Logger log;
  private final Set<Link> up = new HashSet<>();

  /** The limits whose places, waits and budgets do not fit into Redis. */
  private final Set<SharedLimit> unstored = new HashSet<>();

  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private boolean hasJoined;
  private @Nullable String problem;
  private String expected = "";

  Health(Logger log) {
    this.log = log;
  }

  /** What was known of another server says nothing of this one. */
  synchronized void expect(@Nullable Endpoint endpoint) {
    unstored.retainAll(endpoint == null ? List.of() : endpoint.limits());
    if (!expected.equals(String.valueOf(endpoint))) {
      expected = String.valueOf(endpoint);
      up.clear();
      hasJoined = false;
      problem = null;
    }
  }

  synchronized void up(Link link, Endpoint endpoint) {
    if (expected.equals(endpoint.toString()) && up.add(link) && isConnected()) {
      problem = null;
      hasJoined = true;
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

  synchronized void rewrote(SharedLimit limit, Outcome outcome) {
    if (outcome == Outcome.WITHOUT_MINOR_COUNTS) {
      shortOfRoom();
    }
    if (outcome == Outcome.NO_ROOM) {
      if (unstored.add(limit) && unstored.size() == 1) {
        log.warn("{}: {} Weir tries again, after ever longer pauses.", expected, NO_ROOM);
      }
    } else if (unstored.remove(limit) && unstored.isEmpty()) {
      log.info("{}: Redis has room again", expected);
    }
  }

  void shortOfRoom() {
    warnOnce("Redis is short of memory, so not every count is shared. Raise its maxmemory.");
  }

  void overflowed() {
    warnOnce("the queue is full and events are dropped. The counts are sent later.");
    dropped.increment();
  }

  void malformed() {
    warnOnce("skipped an event that is malformed or of another format version.");
    malformed.increment();
  }

  void warnOnce(String warning) {
    if (!warned.contains(warning) && warned.add(warning)) {
      log.warn("cluster: {}", warning);
    }
  }

  synchronized ClusterStatus status(Endpoint endpoint, int queued) {
    Map<String, Long> events = new LinkedHashMap<>();
    events.put("sent", sent.sum());
    events.put("applied", applied.sum());
    events.put("ignored", ignored.sum());
    events.put("dropped", dropped.sum());
    events.put("malformed", malformed.sum());
    return new ClusterStatus(
        endpoint.name(),
        endpoint.config().url(),
        isConnected() && unstored.isEmpty(),
        hasJoined,
        problem != null || unstored.isEmpty() ? problem : NO_ROOM,
        queued,
        events);
  }
}
