package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/** One connection in OpenClaw's protocol: a challenge, one {@code connect}, then RPCs. */
public final class ControlSocket extends JsonSocket {
  private static final int PROTOCOL = 4;

  /** Well inside the idle timeout, so that a quiet but signed-in client stays connected. */
  private static final Duration TICK_INTERVAL = GatewayServer.IDLE_TIMEOUT.dividedBy(4);

  private final Services services;
  private final String bootId;
  private final Scheduler scheduler;
  private volatile @Nullable Login login;

  ControlSocket(Client client, Services services, String bootId, Scheduler scheduler) {
    super(client);
    this.services = services;
    this.bootId = bootId;
    this.scheduler = scheduler;
  }

  @Override
  void onOpen() {
    sendEvent("connect.challenge", Json.object().put("nonce", UUID.randomUUID().toString()));
  }

  @Override
  void onMessage(JsonNode request) {
    String method = Json.text(request, "method");
    Login current = login;
    if (current == null) {
      connect(request, method);
    } else if (method == null) {
      reply(request, RpcResult.invalid("a request is a JSON object with type, id and method"));
    } else {
      reply(request, services.rpc().dispatch(current, method, request.path("params")));
    }
  }

  private void connect(JsonNode request, @Nullable String method) {
    if (!"connect".equals(method)) {
      String message = "the first request must be connect";
      reply(request, RpcResult.invalid(message).then(() -> hangUp(message)));
      return;
    }
    try {
      Login accepted = services.handshake().accept(client(), request.path("params"));
      login = accepted;
      reply(request, RpcResult.success(hello(accepted)).then(this::scheduleTick));
    } catch (ConnectRejected rejected) {
      reply(request, RpcResult.failure(rejected.error()).then(() -> hangUp(rejected.getMessage())));
    }
  }

  private ObjectNode hello(Login accepted) {
    ObjectNode hello = Json.object().put("type", "hello-ok").put("protocol", PROTOCOL);
    hello
        .putObject("server")
        .put("version", "demo")
        .put("connId", UUID.randomUUID().toString())
        .put("bootId", bootId);
    hello
        .putObject("features")
        .putPOJO("methods", services.rpc().methods())
        .putPOJO("events", List.of("connect.challenge", "tick"));
    hello.putObject("snapshot");
    hello.putObject("auth").put("role", accepted.role()).putPOJO("scopes", accepted.scopes());
    hello
        .putObject("policy")
        .put("maxPayload", GatewayServer.MAX_PAYLOAD)
        .put("maxBufferedBytes", GatewayServer.MAX_PAYLOAD * GatewayServer.MAX_QUEUED_FRAMES)
        .put("tickIntervalMs", TICK_INTERVAL.toMillis());
    return hello;
  }

  private void reply(JsonNode request, RpcResult result) {
    send(
        Json.object()
            .put("type", "res")
            .put("id", request.path("id").asText())
            .put("ok", result.ok())
            .putPOJO(result.ok() ? "payload" : "error", result.body()));
    result.afterReply().run();
  }

  /** OpenClaw's client often shows the close reason alone. Jetty cuts it to fit the frame. */
  private void hangUp(@Nullable String reason) {
    session().close(StatusCode.POLICY_VIOLATION, reason, Callback.NOOP);
  }

  private void scheduleTick() {
    scheduler.schedule(this::tick, TICK_INTERVAL);
  }

  private void tick() {
    if (session().isOpen()) {
      sendEvent("tick", Json.object());
      scheduleTick();
    }
  }

  private void sendEvent(String name, ObjectNode payload) {
    payload.put("ts", System.currentTimeMillis());
    send(Json.object().put("type", "event").put("event", name).set("payload", payload));
  }
}
