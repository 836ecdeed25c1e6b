package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Finds an RPC's handler, authorizes the caller and runs it. */
final class RpcDispatcher {
  private static final String ADMIN_SCOPE = "operator.admin";
  private static final Set<String> READS = Set.of("health", "config.get");

  private final Map<String, Function<JsonNode, RpcResult>> handlers;

  RpcDispatcher(Map<String, Function<JsonNode, RpcResult>> handlers) {
    this.handlers = handlers;
  }

  Set<String> methods() {
    return new TreeSet<>(handlers.keySet());
  }

  RpcResult dispatch(Login login, String method, JsonNode params) {
    if (!handlers.containsKey(method)) {
      return RpcResult.invalid("unknown method; features.methods lists the known ones");
    }
    if (!READS.contains(method) && !login.scopes().contains(ADMIN_SCOPE)) {
      return RpcResult.failure(
          Map.of("code", "FORBIDDEN", "message", "missing scope: " + ADMIN_SCOPE));
    }
    return execute(login, method, params);
  }

  private RpcResult execute(Login login, String method, JsonNode params) {
    RpcResult result = Objects.requireNonNull(handlers.get(method)).apply(params);
    Audit.log(login.client(), method, result.ok() ? "done" : "failed");
    return result;
  }
}
