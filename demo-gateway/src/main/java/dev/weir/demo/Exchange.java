package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request and the means to answer it, once.
 *
 * <p>The answer leaves only when the endpoint has returned. A limiter counts a check as its method
 * ends, and a client that already had the answer could get its next request counted first.
 */
final class Exchange {
  private static final String BEARER = "Bearer ";

  private final Request request;
  private final String body;
  private final Response response;
  private final Callback callback;
  private final Client client;
  private @Nullable String answer;

  Exchange(Request request, String body, Response response, Callback callback) {
    this.request = request;
    this.body = body;
    this.response = response;
    this.callback = callback;
    client = Client.of(request);
  }

  Client client() {
    return client;
  }

  String method() {
    return request.getMethod();
  }

  String body() {
    return body;
  }

  @Nullable String bearerToken() {
    String value = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    boolean bearer = value != null && value.regionMatches(true, 0, BEARER, 0, BEARER.length());
    return bearer ? value.substring(BEARER.length()) : null;
  }

  void setHeader(String name, String value) {
    response.getHeaders().put(name, value);
  }

  void sendError(int status, String type, String message) {
    ObjectNode answer = Json.object();
    answer.putObject("error").put("message", message).put("type", type);
    sendJson(status, answer);
  }

  void sendJson(int status, JsonNode json) {
    send(status, "application/json", json.toString());
  }

  void sendText(int status, String text) {
    send(status, "text/plain; charset=utf-8", text);
  }

  private void send(int status, String contentType, String content) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
    answer = content;
  }

  /** Hands the connection to a WebSocket, or returns false if the client asked for none. */
  boolean upgrade(ServerWebSocketContainer sockets, JsonSocket socket) {
    return sockets.upgrade((asked, accepted, done) -> socket, request, response, callback);
  }

  /** Writes the answer. A connection that was upgraded has none. */
  void finish() {
    if (answer != null) {
      Content.Sink.write(response, true, answer, callback);
    }
  }
}
