package dev.weir.demo;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** The gateway's RPCs and the in-memory state that they act on. */
final class RpcMethods {
  private final NodeRegistry nodes;
  private final Runnable requestRestart;
  private final ObjectNode settings = Json.object();
  private final Map<String, Boolean> plugins = new ConcurrentHashMap<>();
  private final Set<String> worktrees = ConcurrentHashMap.newKeySet();
  private final AtomicInteger updates = new AtomicInteger();

  RpcMethods(NodeRegistry nodes, Runnable requestRestart) {
    this.nodes = nodes;
    this.requestRestart = requestRestart;
  }

  Map<String, Function<JsonNode, RpcResult>> handlers() {
    return Map.ofEntries(
        entry("health", params -> done()),
        entry("config.get", params -> readSettings()),
        entry("config.apply", params -> writeSettings(params, /* replace= */ true)),
        entry("config.patch", params -> writeSettings(params, /* replace= */ false)),
        entry(
            "plugins.install",
            params -> change(params, "pluginId", "is installed already", this::install)),
        entry("plugins.setEnabled", this::setPluginEnabled),
        entry(
            "plugins.uninstall",
            params ->
                change(params, "pluginId", "is not installed", id -> plugins.remove(id) != null)),
        entry(
            "worktrees.create", params -> change(params, "name", "exists already", worktrees::add)),
        entry(
            "worktrees.remove",
            params -> change(params, "name", "does not exist", worktrees::remove)),
        entry(
            "node.pair.approve",
            params -> change(params, "nodeId", "has no pending request", nodes::approve)),
        entry("update.run", params -> RpcResult.success(Map.of("runs", updates.incrementAndGet()))),
        entry("gateway.restart.request", params -> done().then(requestRestart)));
  }

  private synchronized RpcResult readSettings() {
    return RpcResult.success(Map.of("config", settings.deepCopy()));
  }

  private synchronized RpcResult writeSettings(JsonNode params, boolean replace) {
    if (!(Json.parse(params.path("raw").asText()) instanceof ObjectNode values)) {
      return RpcResult.invalid("raw must be the text of a JSON object");
    }
    if (replace) {
      settings.removeAll();
    }
    settings.setAll(values);
    return readSettings();
  }

  private boolean install(String pluginId) {
    return plugins.putIfAbsent(pluginId, true) == null;
  }

  private RpcResult setPluginEnabled(JsonNode params) {
    JsonNode enabled = params.path("enabled");
    if (!enabled.isBoolean()) {
      return RpcResult.invalid("enabled must be true or false");
    }
    return change(
        params,
        "pluginId",
        "is not installed",
        id -> plugins.replace(id, enabled.asBoolean()) != null);
  }

  /** Applies a change to the thing that a parameter names; the change says whether it could. */
  private static RpcResult change(
      JsonNode params, String parameter, String obstacle, Predicate<String> change) {
    String name = Json.text(params, parameter);
    if (name == null) {
      return RpcResult.invalid(parameter + " is required");
    }
    return change.test(name) ? done() : RpcResult.invalid(name + " " + obstacle);
  }

  private static RpcResult done() {
    return RpcResult.success(Map.of("ok", true));
  }
}
