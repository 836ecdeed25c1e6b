package dev.weir.agent.state;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import dev.weir.policy.Limit;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One limit's latest changes that cleared something. Another process may not have heard of one yet,
 * and what it sends from before then must not come back to life.
 */
public final class Tombstones {
  /** For each kind, so that the successes which clients cause displace no operator's unlock. */
  private static final int CAPACITY = 10_000;

  private record Subject(CallerId caller, long account) {}

  private final Map<Kind, Map<Subject, Change>> latest = new EnumMap<>(Kind.class);

  public static boolean clears(Change change) {
    return switch (change.kind()) {
      case UNLOCK, CLEAR, RESET, FORGET -> true;
      default -> false;
    };
  }

  /** Gives a limit another process's change, and tells whether it counted. */
  public boolean apply(Change change, Limit limit) {
    if (clears(change)) {
      // Successes are noted ahead of their turn, so they are always known by now.
      return (note(change) || change.kind() == Kind.RESET) && limit.apply(change);
    }
    boolean counted = over(change) == null && limit.apply(change);
    // This process may have cleared it in that very moment.
    Change clearing = counted ? over(change) : null;
    if (clearing != null) {
      limit.apply(clearing);
    }
    return counted;
  }

  /** Passes over a change that clears nothing, and tells whether it has learned something. */
  public boolean note(Change change) {
    return clears(change) && add(change, change.kind() == Kind.RESET ? change.label() : 0);
  }

  private synchronized boolean add(Change clearing, long account) {
    if (find(clearing.kind(), clearing.caller(), account, clearing) != null) {
      return false;
    }
    var ofKind = latest.computeIfAbsent(clearing.kind(), kind -> new LinkedHashMap<>());
    ofKind.remove(new Subject(clearing.caller(), account));
    ofKind.put(new Subject(clearing.caller(), account), clearing);
    if (ofKind.size() > CAPACITY) {
      ofKind.remove(ofKind.keySet().iterator().next());
    }
    return true;
  }

  /** What has undone a change since it was made, if anything has. */
  public synchronized @Nullable Change over(Change change) {
    if (latest.isEmpty() || clears(change)) {
      return null;
    } else if (change.kind() == Kind.VISIT) {
      return find(Kind.FORGET, change.caller(), 0, change);
    } else if (change.outlivesRestart()) {
      // No unlock takes an address's credit.
      return null;
    }
    Change found = find(Kind.CLEAR, CallerId.UNKNOWN, 0, change);
    found = found != null ? found : find(Kind.UNLOCK, change.caller(), 0, change);
    if (found == null && change.counter() == Counter.PLACE) {
      return find(Kind.UNLOCK, CallerId.account(change.label()), 0, change);
    }
    // No success clears a family's failures.
    return found == null && change.kind() == Kind.FAILURE && change.counter() == Counter.BURST
        ? find(Kind.RESET, change.caller(), change.label(), change)
        : found;
  }

  private @Nullable Change find(Kind kind, CallerId caller, long account, Change since) {
    Change clearing = latest.getOrDefault(kind, Map.of()).get(new Subject(caller, account));
    return clearing != null && clearing.at() - since.at() >= 0 ? clearing : null;
  }

  /** Those that are stored with a limit's state, which has no failures for a success to clear. */
  public synchronized List<Change> lasting() {
    return latest.values().stream()
        .flatMap(ofKind -> ofKind.values().stream())
        .filter(clearing -> clearing.kind() != Kind.RESET)
        .toList();
  }
}
