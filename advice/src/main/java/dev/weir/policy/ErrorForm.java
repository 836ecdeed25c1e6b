package dev.weir.policy;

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
                  "code",
                  "AUTH_RATE_LIMITED",
                  "authReason",
                  "rate_limited",
                  "recommendedNextStep",
                  "wait_then_retry"));
      case CONTROL_PLANE ->
          retryable(
              "UNAVAILABLE",
              refusal,
              mapOf("method", refusal.operation(), "limit", refusal.limit()));
      case HOOKS, ACP_SESSIONS, COOLDOWN -> mapOf("message", message(refusal));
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
        "code",
        code,
        "message",
        message(refusal),
        "retryable",
        true,
        "retryAfterMs",
        refusal.retryAfterMs(),
        "details",
        details);
  }

  /** Unlike {@link Map#of}, this keeps the documented order. */
  private static Map<String, Object> mapOf(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
