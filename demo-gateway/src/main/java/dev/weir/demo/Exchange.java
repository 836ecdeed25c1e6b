package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One HTTP request and the means to answer it, once. */
record Exchange(Client client, Request request, String body, Response response, Callback callback) {
  private static final String BEARER = "Bearer ";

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
    Content.Sink.write(response, true, content, callback);
  }
}
