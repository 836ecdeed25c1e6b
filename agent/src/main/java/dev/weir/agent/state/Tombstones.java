package dev.weir.agent.state;

import dev.weir.limit.Change;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The latest change that cleared each subject, so that what happened before it is not counted when
 * it arrives after it.
 */
public final class Tombstones<S> {
  /** More than operators unlock by hand, and as many successes as can follow queued failures. */
  private static final int CAPACITY = 10_000;

  private final Map<S, Change> latest = new LinkedHashMap<>();

  /** Tells whether it was new. */
  public synchronized boolean add(S subject, Change clearing) {
    if (covers(subject, clearing)) {
      return false;
    }
    latest.remove(subject);
    latest.put(subject, clearing);
    if (latest.size() > CAPACITY) {
      latest.remove(latest.keySet().iterator().next());
    }
    return true;
  }

  /** Whether the subject was cleared at the time of the change, or later. */
  public synchronized boolean covers(S subject, Change change) {
    Change clearing = latest.get(subject);
    return clearing != null && clearing.at() - change.at() >= 0;
  }

  public synchronized List<Change> all() {
    return List.copyOf(latest.values());
  }
}
