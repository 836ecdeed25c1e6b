package dev.weir.policy;

import static java.util.Map.entry;

import java.util.LinkedHashMap;
import java.util.Map;

/** The documented errors. */
enum ErrorForm {
  AUTH,
  HOOKS,
  CONTROL_PLANE,
  ACP_SESSIONS,
  COOLDOWN;

  String message(Refusal refusal) {
    return switch (this) {
      case AUTH -> "unauthorized: too many failed authentication attempts (retry later)";
      case HOOKS -> "Too Many Requests";
      case CONTROL_PLANE -> exceeded(refusal);
      case ACP_SESSIONS -> "ACP session creation " + exceeded(refusal) + ".";
      case COOLDOWN ->
          refusal.operation()
              + " is deferred; it runs in "
              + refusal.retryAfterSeconds()
              + "s or later";
    };
  }

  Map<String, Object> payload(Refusal refusal) {
    return switch (this) {
      case AUTH ->
          retryable(
              "INVALID_REQUEST",
              refusal,
              mapOf(
                  entry("code", "AUTH_RATE_LIMITED"),
                  entry("authReason", "rate_limited"),
                  entry("recommendedNextStep", "wait_then_retry")));
      case CONTROL_PLANE ->
          retryable(
              "UNAVAILABLE",
              refusal,
              mapOf(entry("method", refusal.operation()), entry("limit", refusal.limit())));
      case HOOKS, ACP_SESSIONS, COOLDOWN -> mapOf(entry("message", message(refusal)));
    };
  }

  private static String exceeded(Refusal refusal) {
    return "rate limit exceeded for "
        + refusal.operation()
        + "; retry after "
        + refusal.retryAfterSeconds()
        + "s";
  }

  private Map<String, Object> retryable(String code, Refusal refusal, Map<String, Object> details) {
    return mapOf(
        entry("code", code),
        entry("message", message(refusal)),
        entry("retryable", true),
        entry("retryAfterMs", refusal.retryAfterMs()),
        entry("details", details));
  }

  /** Unlike {@link Map#ofEntries}, this keeps the documented order. */
  @SafeVarargs
  private static Map<String, Object> mapOf(Map.Entry<String, Object>... entries) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, Object> entry : entries) {
      map.put(entry.getKey(), entry.getValue());
    }
    return map;
  }
}
