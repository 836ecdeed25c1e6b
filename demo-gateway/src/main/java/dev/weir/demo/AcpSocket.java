package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** One connection in the Agent Client Protocol (JSON-RPC 2.0), with a translator of its own. */
public final class AcpSocket extends JsonSocket {
  private final AcpTranslator translator = new AcpTranslator();

  AcpSocket(Client client) {
    super(client);
  }

  @Override
  void onMessage(JsonNode request) {
    ObjectNode response = Json.object().put("jsonrpc", "2.0").set("id", request.get("id"));
    try {
      response.set("result", call(request.path("method").asText(), request.path("params")));
    } catch (AcpException e) {
      response.putObject("error").put("code", e.code()).put("message", e.getMessage());
    }
    boolean notification = request.has("method") && !request.has("id");
    if (!notification) {
      send(response);
    }
  }

  private JsonNode call(String method, JsonNode params) {
    String cwd = params.path("cwd").asText("/");
    ObjectNode result = Json.object();
    switch (method) {
      case "initialize" ->
          result.put("protocolVersion", 1).putObject("agentCapabilities").put("loadSession", true);
      case "session/new" -> result.put("sessionId", translator.newSession(cwd));
      case "session/load" -> translator.loadSession(required(params, "sessionId"), cwd);
      case "" -> throw AcpException.invalidRequest("a request is a JSON object with a method");
      default -> throw AcpException.methodNotFound("use initialize, session/new or session/load");
    }
    return result;
  }

  private static String required(JsonNode params, String name) {
    String value = Json.text(params, name);
    if (value == null) {
      throw AcpException.invalidParams(name + " is required");
    }
    return value;
  }
}
