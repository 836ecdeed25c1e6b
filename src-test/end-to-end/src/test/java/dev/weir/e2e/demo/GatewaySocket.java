package dev.weir.e2e.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.harness.Eventually;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** A WebSocket to the demo gateway, in either of its protocols, for one thread at a time. */
public final class GatewaySocket implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  private final Map<String, CompletableFuture<JsonNode>> unanswered = new ConcurrentHashMap<>();
  private final CompletableFuture<String> closing = new CompletableFuture<>();
  private final boolean jsonRpc;
  private final WebSocket socket;
  private int lastId;

  GatewaySocket(int port, String path, Map<String, String> headers) {
    jsonRpc = path.equals("/acp");
    WebSocket.Builder builder = CLIENT.newWebSocketBuilder();
    headers.forEach(builder::header);
    socket = await(builder.buildAsync(URI.create("ws://127.0.0.1:" + port + path), new Reader()));
  }

  public JsonNode call(String method) {
    return call(method, Map.of());
  }

  /** Sends a request and returns the whole frame that answers it. */
  public JsonNode call(String method, Map<String, ?> params) {
    String id = Integer.toString(++lastId);
    ObjectNode request = DemoGateway.JSON.createObjectNode();
    request.put(jsonRpc ? "jsonrpc" : "type", jsonRpc ? "2.0" : "req");
    request.put("id", id).put("method", method).putPOJO("params", params);
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    unanswered.put(id, answer);
    await(socket.sendText(request.toString(), true));
    return await(answer);
  }

  /** Waits for the gateway to close the connection, and returns its status code and reason. */
  public String awaitClose() {
    return await(closing);
  }

  @Override
  public void close() {
    socket.abort();
  }

  private static <T> T await(CompletableFuture<T> future) {
    return future.orTimeout(Eventually.PATIENCE.toSeconds(), SECONDS).join();
  }

  private final class Reader implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public void onOpen(WebSocket opened) {
      opened.request(Long.MAX_VALUE);
    }

    @Override
    public CompletionStage<?> onText(WebSocket source, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        deliver(message.toString());
        message.setLength(0);
      }
      return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket source, int code, String reason) {
      closing.complete(code + " " + reason);
      fail(new IllegalStateException("The gateway closed with " + code + " " + reason));
      return null;
    }

    @Override
    public void onError(WebSocket source, Throwable error) {
      fail(error);
    }

    private void deliver(String text) {
      try {
        JsonNode frame = DemoGateway.JSON.readTree(text);
        CompletableFuture<JsonNode> answer = unanswered.remove(frame.path("id").asText());
        if (answer != null) {
          answer.complete(frame);
        }
      } catch (JsonProcessingException e) {
        fail(e);
      }
    }

    private void fail(Throwable error) {
      closing.completeExceptionally(error);
      unanswered.values().forEach(answer -> answer.completeExceptionally(error));
    }
  }
}
