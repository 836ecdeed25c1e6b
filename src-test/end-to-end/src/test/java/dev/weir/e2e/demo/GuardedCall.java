package dev.weir.e2e.demo;

import static dev.weir.e2e.demo.Repeat.times;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Every call that the worked example refuses in the end, and how many it allows first. */
enum GuardedCall {
  WRONG_TOKEN(10),
  WRONG_BEARER_TOKEN(10),
  WRONG_DEVICE_TOKEN(10),
  WRONG_BOOTSTRAP_TOKEN(10),
  NODE_PAIRING(10),
  NODE_REAPPROVAL(10),
  WATCH_CHALLENGE(10),
  WRONG_HOOK_TOKEN(20),
  CONTROL_PLANE_WRITE(30),
  NEW_SESSION(120),
  LOAD_UNKNOWN_SESSION(120);

  final int allowance;

  GuardedCall(int allowance) {
    this.allowance = allowance;
  }

  /** Makes the call once more than is allowed, and tells of each whether it was refused. */
  List<Boolean> exceed(DemoGateway gateway) {
    return exceed(gateway.client("198.51.100." + ordinal()));
  }

  List<Boolean> exceed(GatewayClient client) {
    return switch (this) {
      case WRONG_TOKEN -> connect(client, Map.of("auth", Map.of("token", "wrong")));
      case WRONG_DEVICE_TOKEN -> connect(client, Map.of("auth", Map.of("deviceToken", "wrong")));
      case WRONG_BOOTSTRAP_TOKEN ->
          connect(client, Map.of("auth", Map.of("bootstrapToken", "wrong")));
      case NODE_PAIRING -> connect(client, node("stranger"));
      case NODE_REAPPROVAL -> connect(client, node("paired-node"));
      case WRONG_BEARER_TOKEN -> repeat(() -> client.invokeTool("wrong").status() == 429);
      case WATCH_CHALLENGE -> repeat(() -> client.watchChallenge().status() == 429);
      case WRONG_HOOK_TOKEN -> repeat(() -> client.postHook("wrong").status() == 429);
      case CONTROL_PLANE_WRITE -> call(client.signIn(), "update.run");
      case NEW_SESSION -> call(client.openAcp(), "session/new");
      case LOAD_UNKNOWN_SESSION -> call(client.openAcp(), "session/load");
    };
  }

  static Map<String, ?> node(String id) {
    return Map.of(
        "role", "node",
        "auth", Map.of("token", DemoGateway.TOKEN),
        "device", Map.of("id", id),
        "commands", List.of("camera.snap"));
  }

  private List<Boolean> connect(GatewayClient client, Map<String, ?> params) {
    return repeat(() -> client.verdict(params).equals(GatewayClient.LIMITED));
  }

  private List<Boolean> call(GatewaySocket socket, String method) {
    try (socket) {
      return repeat(() -> socket.call(method, Map.of("sessionId", UUID.randomUUID())).has("error"));
    }
  }

  private List<Boolean> repeat(Supplier<Boolean> refused) {
    return times(allowance + 1, refused);
  }
}
