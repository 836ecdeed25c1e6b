package dev.weir.demo;

/** A JSON-RPC 2.0 error, with the code that the standard gives it. */
final class AcpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;

  private AcpException(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  static AcpException invalidRequest(String message) {
    return new AcpException(-32600, message);
  }

  static AcpException methodNotFound(String message) {
    return new AcpException(-32601, message);
  }

  static AcpException invalidParams(String message) {
    return new AcpException(-32602, message);
  }

  static AcpException internalError(String message) {
    return new AcpException(-32603, message);
  }

  int code() {
    return code;
  }
}
