package dev.weir.demo;

import java.util.Map;

/** The answer to an RPC, and what is to happen once it has been sent. */
record RpcResult(boolean ok, Object body, Runnable afterReply) {
  static RpcResult success(Object payload) {
    return new RpcResult(true, payload, () -> {});
  }

  static RpcResult invalid(String message) {
    return failure(Map.of("code", "INVALID_REQUEST", "message", message));
  }

  static RpcResult failure(Map<String, Object> error) {
    return new RpcResult(false, error, () -> {});
  }

  RpcResult then(Runnable action) {
    return new RpcResult(ok, body, action);
  }
}
