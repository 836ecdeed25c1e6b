package dev.weir.demo;

import java.util.Map;

/** Ends a {@code connect} request with an error for the client. */
final class ConnectRejected extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Map<String, Object> error;

  ConnectRejected(Map<String, Object> error) {
    super(String.valueOf(error.get("message")), null, false, false);
    this.error = error;
  }

  static ConnectRejected unauthorized(String reason, String message) {
    return of("INVALID_REQUEST", reason, "unauthorized: " + message);
  }

  static ConnectRejected of(String code, String reason, String message) {
    return new ConnectRejected(
        Map.of("code", code, "message", message, "details", Map.of("code", reason)));
  }

  Map<String, Object> error() {
    return error;
  }
}
