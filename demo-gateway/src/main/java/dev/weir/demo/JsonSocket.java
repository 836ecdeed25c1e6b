package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Objects;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.exceptions.WebSocketException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A WebSocket whose messages are JSON. Jetty can call only public subclasses. */
public abstract class JsonSocket implements Session.Listener.AutoDemanding {
  private static final Logger LOG = LoggerFactory.getLogger(JsonSocket.class);

  private final Client client;
  private volatile @Nullable Session session;

  JsonSocket(Client client) {
    this.client = client;
  }

  @Override
  public final void onWebSocketOpen(Session opened) {
    session = opened;
    onOpen();
  }

  @Override
  public final void onWebSocketText(String text) {
    onMessage(Json.parse(text));
  }

  @Override
  public final void onWebSocketError(Throwable cause) {
    if (cause instanceof IOException || cause instanceof WebSocketException) {
      Audit.log(client, "connection lost", cause.toString());
    } else {
      LOG.warn("The WebSocket of {} failed", client, cause);
    }
  }

  void onOpen() {}

  abstract void onMessage(JsonNode message);

  final void send(JsonNode message) {
    session().sendText(message.toString(), Callback.NOOP);
  }

  final Client client() {
    return client;
  }

  final Session session() {
    return Objects.requireNonNull(session);
  }
}
