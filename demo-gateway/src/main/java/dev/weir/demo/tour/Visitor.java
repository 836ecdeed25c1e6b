package dev.weir.demo.tour;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;

/** The requests that the tour makes, with the example secrets of {@code openclaw.json}. */
final class Visitor {
  static final String TOKEN = "demo-token-0123456789";
  static final String HOOK_TOKEN = "hook-token-0123456789";
  static final String LAPTOP_TOKEN = "device-token-0123456789";

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final String address;

  Visitor(int port) {
    address = "127.0.0.1:" + port;
  }

  /** One {@code connect}, as a browser sends it for a page of this origin. */
  JsonNode connectFromPage(String origin, String token) throws IOException, InterruptedException {
    try (Connection connection = open(http.newWebSocketBuilder().header("Origin", origin))) {
      return connect(connection, token);
    }
  }

  /** One {@code connect} as a device, as a proxy passes it on for this client. */
  JsonNode connectAsDevice(String client, String device, String token)
      throws IOException, InterruptedException {
    try (Connection connection =
        open(http.newWebSocketBuilder().header("X-Forwarded-For", client))) {
      return connection.call(
          "connect", Map.of("device", Map.of("id", device), "auth", Map.of("deviceToken", token)));
    }
  }

  Connection open() {
    return open(http.newWebSocketBuilder());
  }

  JsonNode connect(Connection connection, String token) throws IOException, InterruptedException {
    return connection.call(
        "connect", Map.of("auth", Map.of("token", token), "scopes", List.of("operator.admin")));
  }

  Connection openAcp() {
    return new Connection(
        http.newWebSocketBuilder().header("Authorization", "Bearer " + TOKEN),
        URI.create("ws://" + address + "/acp"),
        Map.of("jsonrpc", "2.0"));
  }

  HttpResponse<String> postHook(String token) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + address + "/hooks/wake"))
            .header("Authorization", "Bearer " + token)
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    return http.send(request, HttpResponse.BodyHandlers.ofString());
  }

  /** One login as Alice, as a proxy passes it on for this client. */
  HttpResponse<String> postLogin(String client, String password)
      throws IOException, InterruptedException {
    String login = "{\"user\":\"alice\",\"password\":\"" + password + "\"}";
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + address + "/console/login"))
            .header("X-Forwarded-For", client)
            .POST(HttpRequest.BodyPublishers.ofString(login))
            .build();
    return http.send(request, HttpResponse.BodyHandlers.ofString());
  }

  private Connection open(WebSocket.Builder builder) {
    return new Connection(builder, URI.create("ws://" + address + "/"), Map.of("type", "req"));
  }
}
