package dev.weir.demo.tour;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A WebSocket to the gateway that makes one call at a time. */
final class Connection implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The gateway answers in milliseconds; this only keeps a broken tour from hanging. */
  private static final int ANSWER_SECONDS = 30;

  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final Map<String, String> envelope;
  private final WebSocket socket;

  /** The envelope holds the fields that the protocol wants in every request. */
  Connection(WebSocket.Builder builder, URI uri, Map<String, String> envelope) {
    this.envelope = envelope;
    socket = builder.buildAsync(uri, new Inbox()).join();
  }

  JsonNode call(String method, Map<String, ?> params) throws IOException, InterruptedException {
    ObjectNode request = JSON.valueToTree(envelope);
    request.put("id", "1").put("method", method).putPOJO("params", params);
    socket.sendText(request.toString(), true).join();
    while (true) {
      String message = messages.poll(ANSWER_SECONDS, TimeUnit.SECONDS);
      if (message == null) {
        throw new IOException("the gateway did not answer " + method);
      }
      JsonNode frame = JSON.readTree(message);
      if (frame.has("id")) {
        return frame;
      }
    }
  }

  @Override
  public void close() {
    socket.abort();
  }

  private final class Inbox implements WebSocket.Listener {
    private String pending = "";

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
      pending += data;
      if (last) {
        messages.add(pending);
        pending = "";
      }
      from.request(1);
      return null;
    }
  }
}
