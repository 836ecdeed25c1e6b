package dev.weir.agent.cluster;

import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.policy.Limit;

/**
 * A change, and the limit that it happened to.
 *
 * @param trial whether that limit was not enforcing
 */
record Event(String limit, String scope, boolean trial, Change change) {
  static Event of(Limit limit, Change change) {
    return new Event(limit.name(), limit.scope(), limit.mode() != Mode.ENFORCE, change);
  }

  Kind kind() {
    return change.kind();
  }

  boolean isUnlock() {
    return kind() == Kind.UNLOCK || kind() == Kind.CLEAR;
  }

  /** Whether it can lead to a refusal. */
  boolean isCharge() {
    return !isUnlock() && kind() != Kind.RESET && kind() != Kind.VISIT;
  }

  boolean concerns(Limit other) {
    return limit.equals(other.name()) && scope.equals(other.scope());
  }
}
