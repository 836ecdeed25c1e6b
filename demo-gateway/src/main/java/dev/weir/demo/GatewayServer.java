package dev.weir.demo;

import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** One boot of the gateway: a Jetty server from its start to its stop. */
final class GatewayServer {
  static final String HOST = "127.0.0.1";

  /** Room for a whole config file in one message. */
  static final int MAX_PAYLOAD = 256 * 1024;

  /** Bounds what a client that does not read can make the gateway hold. */
  static final int MAX_QUEUED_FRAMES = 1024;

  /** Frees the connections of clients that have vanished. */
  static final Duration IDLE_TIMEOUT = Duration.ofMinutes(2);

  /** A client that does not take its close frame must not hold up a restart. */
  private static final int CLOSE_SECONDS = 1;

  private final String bootId = UUID.randomUUID().toString();
  private final Server jetty = new Server();
  private final ServerConnector connector;
  private final ServerWebSocketContainer sockets = ServerWebSocketContainer.ensure(jetty);

  GatewayServer(Services services, int port) {
    HttpConfiguration http = new HttpConfiguration();
    // Else a token that differs only in case is read as the connection's previous one.
    http.setHeaderCacheCaseSensitive(true);
    connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    connector.setHost(HOST);
    connector.setPort(port);
    // The JDK's backlog of 50 would drop some of a burst of connections.
    connector.setAcceptQueueSize(1024);
    jetty.addConnector(connector);

    sockets.setMaxTextMessageSize(MAX_PAYLOAD);
    sockets.setMaxOutgoingFrames(MAX_QUEUED_FRAMES);
    sockets.setIdleTimeout(IDLE_TIMEOUT);
    SizeLimitHandler sizeLimit = new SizeLimitHandler(MAX_PAYLOAD, -1);
    sizeLimit.setHandler(new Router(services, sockets, bootId));
    jetty.setHandler(sizeLimit);
  }

  /** Starts to serve, and returns the port. */
  int start() throws IOException {
    connector.open();
    LifeCycle.start(jetty);
    return connector.getLocalPort();
  }

  String bootId() {
    return bootId;
  }

  void stopForRestart() {
    CompletableFuture<?>[] closing =
        sockets.getOpenSessions().stream()
            .map(GatewayServer::announceRestart)
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(closing)
        .orTimeout(CLOSE_SECONDS, TimeUnit.SECONDS)
        .exceptionally(unheard -> null)
        .join();
    LifeCycle.stop(jetty);
  }

  private static CompletableFuture<?> announceRestart(Session session) {
    return Callback.Completable.with(
        sent -> session.close(StatusCode.SERVICE_RESTART, "service restart", sent));
  }
}
