package dev.weir.agent.cluster;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recent unlocks, so that what happened before one is not counted when it arrives after it. */
final class Unlocks {
  /** Operators unlock by hand, and a command takes one or two for each scope. */
  static final int CAPACITY = 10_000;

  /** A null caller is everyone. */
  private record Subject(String limit, String scope, @Nullable CallerId caller) {}

  private final Map<Subject, Event> latest = new LinkedHashMap<>();

  private String cluster = "";
  private long version;

  /** One cluster's unlocks say nothing of another's lockouts. */
  synchronized void belongTo(String name) {
    if (!cluster.equals(name)) {
      cluster = name;
      latest.clear();
    }
  }

  synchronized boolean areOf(String name) {
    return cluster.equals(name);
  }

  /** Rises with each unlock that was not known. */
  synchronized long version() {
    return version;
  }

  synchronized void add(Event unlock) {
    CallerId caller = unlock.kind() == Kind.CLEAR ? null : unlock.change().caller();
    if (!isUndone(unlock, caller)) {
      Subject subject = new Subject(unlock.limit(), unlock.scope(), caller);
      latest.remove(subject);
      latest.put(subject, unlock);
      version++;
    }
    if (latest.size() > CAPACITY) {
      latest.remove(latest.keySet().iterator().next());
    }
  }

  /** Whether an unlock of the event's caller, or of everyone, is as late as the event or later. */
  synchronized boolean undo(Event event) {
    Change change = event.change();
    return isUndone(event, null)
        || isUndone(event, change.caller())
        || (change.counter() == Counter.PLACE && isUndone(event, CallerId.account(change.label())));
  }

  private boolean isUndone(Event event, @Nullable CallerId caller) {
    Event unlock = latest.get(new Subject(event.limit(), event.scope(), caller));
    return unlock != null && unlock.change().at() - event.change().at() >= 0;
  }

  synchronized List<Event> all() {
    return List.copyOf(latest.values());
  }
}
