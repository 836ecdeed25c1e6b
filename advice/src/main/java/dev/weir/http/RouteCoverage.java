package dev.weir.http;

import dev.weir.policy.Limits;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What requests have shown of the limits that have routes. Woven hooks prove little: the server
 * that has them may be a metrics exporter, and an application may sign its users in after them.
 */
final class RouteCoverage {
  /** Each is noted once, and for good. */
  enum Seen {
    COVERED_REQUEST,
    /** A request has reached the hook at which a server knows its user. */
    HANDLER,
    USER,
    CLAIM,
    NO_CLAIM,
    /** A request has succeeded, and its {@code cost} has given no number. */
    NO_COST,
    /** A request that a limit per user covers has succeeded without reaching that hook. */
    PAGE_WITHOUT_HANDLER
  }

  private final Limits limits;
  private final Set<Seen> seen = ConcurrentHashMap.newKeySet();

  RouteCoverage(Limits limits) {
    this.limits = limits;
  }

  boolean has(Seen event) {
    return seen.contains(event);
  }

  void note(Seen event) {
    // Adding takes a lock, which every request would want.
    if (!has(event)) {
      seen.add(event);
    }
  }

  /** What is certain to protect nothing. */
  @Nullable String gap() {
    return has(Seen.PAGE_WITHOUT_HANDLER) && !has(Seen.HANDLER) && limits.routes().needsUser()
        ? "limits per user count nothing so far: this server has answered requests, but none"
            + " where Weir can learn the user. See docs/routes.md for the servers that can tell."
        : null;
  }

  /** What may be a mistake, or only a quiet server. A readiness probe must not fail for it. */
  @Nullable String warning() {
    if (!has(Seen.COVERED_REQUEST) && limits.routes().anyIsOn()) {
      return "no request has been counted on a limit's route so far. If one should have been, leave the"
          + " context path out of the route, and see docs/routes.md for the servers that Weir knows.";
    }
    if (has(Seen.NO_COST)) {
      return "a budget's \"cost\" gave no number for a request that succeeded, which then cost 1."
          + " Check its names. It sees only the first 64 KiB of a body; a header can carry the cost of a longer one.";
    }
    if (has(Seen.USER) && has(Seen.NO_CLAIM) && !has(Seen.CLAIM)) {
      return "no user has had a claim that the limits read so far. Check its name, and see"
          + " docs/routes.md for the servers that have claims.";
    }
    return has(Seen.HANDLER) && !has(Seen.USER) && !has(Seen.CLAIM) && limits.routes().countsUsers()
        ? "limits per user have seen no user so far, and count by address. If users have signed"
            + " in, the application does that too late for Weir: see docs/routes.md."
        : null;
  }
}
