package dev.weir.config;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A documented error. In its texts, {@code {operation}}, {@code {seconds}} and {@code {limit}}
 * stand for the values of one refusal.
 *
 * @param code null for an error that is a message alone
 */
public record ErrorTemplate(
    String message, @Nullable String code, List<Map.Entry<String, String>> details) {
  private static final String EXCEEDED =
      "rate limit exceeded for {operation}; retry after {seconds}s";

  public static final ErrorTemplate AUTH =
      new ErrorTemplate(
          "unauthorized: too many failed authentication attempts (retry later)",
          "INVALID_REQUEST",
          List.of(
              entry("code", "AUTH_RATE_LIMITED"),
              entry("authReason", "rate_limited"),
              entry("recommendedNextStep", "wait_then_retry")));
  public static final ErrorTemplate HOOKS = plain("Too Many Requests");

  /** For a request that a route covers, whatever the error of the limit's bindings. */
  public static final ErrorTemplate ROUTE = plain("The limit is {limit}. Retry after {seconds}s.");

  public static final ErrorTemplate BLOCKED =
      plain("This address is blocked. Retry after {seconds}s.");

  static final ErrorTemplate CALLS =
      new ErrorTemplate(
          EXCEEDED,
          "UNAVAILABLE",
          List.of(entry("method", "{operation}"), entry("limit", "{limit}")));
  static final ErrorTemplate ACP_SESSIONS = plain("ACP session creation " + EXCEEDED + ".");
  static final ErrorTemplate COOLDOWN =
      plain("{operation} is deferred; it runs in {seconds}s or later");

  private static ErrorTemplate plain(String message) {
    return new ErrorTemplate(message, null, List.of());
  }
}
