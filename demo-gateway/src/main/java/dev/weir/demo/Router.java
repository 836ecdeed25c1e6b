package dev.weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Sends each request to its endpoint. */
final class Router extends Handler.Abstract {
  private final Services services;
  private final ServerWebSocketContainer sockets;
  private final String bootId;
  private final HttpApi api;

  Router(Services services, ServerWebSocketContainer sockets, String bootId) {
    this.services = services;
    this.sockets = sockets;
    this.bootId = bootId;
    api = new HttpApi(services.bearerAuth());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    // Read first: an answer that leaves the body unread would cost the client its connection.
    String body = Content.Source.asString(request, UTF_8);
    Exchange exchange = new Exchange(request, body, response, callback);
    String path = Request.getPathInContext(request);
    switch (path.startsWith("/hooks/") ? "/hooks/*" : path) {
      case "/" -> only("GET", exchange, this::openControlSocket);
      case "/acp" -> only("GET", exchange, this::openAcpSocket);
      case "/hooks/*" -> only("POST", exchange, api::receiveHook);
      case "/console/login" -> only("POST", exchange, ConsoleLogin::serve);
      case "/tools/invoke" -> only("POST", exchange, api::invokeTool);
      case "/api/nodes/watch/challenge" -> only("GET", exchange, api::issueWatchChallenge);
      default -> exchange.sendText(404, "Not Found");
    }
    exchange.finish();
    return true;
  }

  private static void only(String verb, Exchange exchange, Consumer<Exchange> endpoint) {
    if (verb.equals(exchange.method())) {
      endpoint.accept(exchange);
    } else {
      exchange.setHeader("Allow", verb);
      exchange.sendText(405, "Method Not Allowed");
    }
  }

  private void openControlSocket(Exchange exchange) {
    upgrade(
        exchange,
        new ControlSocket(exchange.client(), services, bootId, getServer().getScheduler()));
  }

  private void openAcpSocket(Exchange exchange) {
    if (services.bearerAuth().admitOperator(exchange)) {
      upgrade(exchange, new AcpSocket(exchange.client()));
    }
  }

  private void upgrade(Exchange exchange, JsonSocket socket) {
    if (!exchange.upgrade(sockets, socket)) {
      exchange.setHeader("Upgrade", "websocket");
      exchange.sendText(426, "Upgrade Required");
    }
  }
}
