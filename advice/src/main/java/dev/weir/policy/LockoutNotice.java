package dev.weir.policy;

import dev.weir.limit.Lock;

/**
 * The start of a lockout. It is logged as its line's only argument, so that a log can take it
 * apart. The form of its text is documented: log tools match it.
 */
public record LockoutNotice(String limit, String scope, boolean enforced, Lock lock) {
  /** What every line about a scope's refusals starts with. */
  static String subject(String limit, String scope) {
    return "AUTH_RATE_LIMITED limit=" + limit + " scope=" + scope;
  }

  public String event() {
    return enforced ? "lockout" : "would-lock";
  }

  public long seconds() {
    return Refusal.wholeSeconds(lock.remainingNanos());
  }

  @Override
  public String toString() {
    return subject(limit, scope)
        + (" event=" + event())
        + (" caller=" + lock.callerName())
        + (" seconds=" + seconds());
  }
}
