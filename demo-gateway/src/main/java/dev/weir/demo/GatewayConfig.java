package dev.weir.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What the gateway uses of {@code openclaw.json}. */
record GatewayConfig(
    int port,
    Secret token,
    Secret password,
    Secret hookToken,
    Secret bootstrapToken,
    Map<String, Secret> deviceTokens,
    Map<String, Set<String>> nodeCommands) {

  /** The port on which OpenClaw's clients look for a gateway. */
  private static final int DEFAULT_PORT = 18789;

  static GatewayConfig read(Path file) throws IOException {
    JsonNode root = parse(file);
    Map<String, Secret> devices = new HashMap<>();
    root.at("/pairing/devices")
        .forEachEntry((id, device) -> devices.put(id, secret(device, "/token")));
    Map<String, Set<String>> nodes = new HashMap<>();
    root.at("/pairing/nodes")
        .forEachEntry((id, node) -> nodes.put(id, Json.texts(node, "commands")));
    return new GatewayConfig(
        root.at("/gateway/port").asInt(DEFAULT_PORT),
        secret(root, "/gateway/auth/token"),
        secret(root, "/gateway/auth/password"),
        secret(root, "/hooks/token"),
        secret(root, "/pairing/bootstrapToken"),
        Map.copyOf(devices),
        Map.copyOf(nodes));
  }

  private static JsonNode parse(Path file) throws IOException {
    try {
      return Json.MAPPER
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .forType(JsonNode.class)
          .readValue(file.toFile());
    } catch (JsonProcessingException e) {
      // The parser's own message quotes the text at fault, which may be a secret.
      throw new IOException(file + ":" + e.getLocation().getLineNr() + ": not valid JSON5", e);
    }
  }

  private static Secret secret(JsonNode parent, String pointer) {
    return new Secret(parent.at(pointer).asText(""));
  }
}
