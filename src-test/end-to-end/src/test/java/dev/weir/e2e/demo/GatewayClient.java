package dev.weir.e2e.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.harness.Http;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One caller of the demo gateway, known by the headers that it sends. Immutable. */
public final class GatewayClient {
  /** The verdict of an accepted {@code connect}; a failed one's is its {@code details.code}. */
  public static final String OK = "OK";

  public static final String MISMATCH = "AUTH_TOKEN_MISMATCH";
  public static final String LIMITED = "AUTH_RATE_LIMITED";

  private final int port;
  private final Map<String, String> headers;

  GatewayClient(int port, Map<String, String> headers) {
    this.port = port;
    this.headers = headers;
  }

  public GatewayClient header(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new GatewayClient(port, more);
  }

  /** The verdict of one {@code connect} with this gateway token. */
  public String tryToken(String token) {
    return verdict(Map.of("auth", Map.of("token", token)));
  }

  /** The verdict of one {@code connect} with these parameters. */
  public String verdict(Map<String, ?> params) {
    JsonNode answer = connect(params);
    return answer.path("ok").asBoolean() ? OK : answer.requiredAt("/error/details/code").asText();
  }

  /** The whole answer to one {@code connect}, on a connection that is then dropped. */
  public JsonNode connect(Map<String, ?> params) {
    try (GatewaySocket socket = open("/")) {
      return socket.call("connect", params);
    }
  }

  /** A connection that may make control-plane writes. */
  public GatewaySocket signIn() {
    return signIn("laptop", "operator.admin");
  }

  public GatewaySocket signIn(String deviceId, String scope) {
    GatewaySocket socket = open("/");
    JsonNode answer =
        socket.call(
            "connect",
            Map.of(
                "auth", Map.of("token", DemoGateway.TOKEN),
                "device", Map.of("id", deviceId),
                "scopes", List.of(scope)));
    if (!answer.path("ok").asBoolean()) {
      socket.close();
      throw new AssertionError("Could not sign in: " + answer);
    }
    return socket;
  }

  /** A connection with an ACP translator of its own. */
  public GatewaySocket openAcp() {
    return header("Authorization", "Bearer " + DemoGateway.TOKEN).open("/acp");
  }

  public GatewaySocket open(String path) {
    return new GatewaySocket(port, path, headers);
  }

  public Http.Reply postHook(String token) {
    return http().bearer(token).post("/hooks/wake", "{}");
  }

  public Http.Reply invokeTool(String token) {
    return http().bearer(token).post("/tools/invoke", "{}");
  }

  public Http.Reply watchChallenge() {
    return http().get("/api/nodes/watch/challenge");
  }

  public Http http() {
    Http http = Http.at(port);
    for (Map.Entry<String, String> header : headers.entrySet()) {
      http = http.header(header.getKey(), header.getValue());
    }
    return http;
  }
}
