package dev.weir.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The gateway's life: it starts once and restarts, in process, whenever an operator asks. */
final class Gateway {
  private final Services services;
  private int port;
  private @Nullable GatewayServer server;

  Gateway(GatewayConfig config, int port) {
    this.port = port;
    services = Services.create(config, this::requestRestart);
  }

  synchronized void start() throws IOException {
    GatewayServer next = new GatewayServer(services, port);
    port = next.start();
    server = next;
    System.out.println(
        "demo-gateway ready on " + GatewayServer.HOST + ":" + port + ", boot " + next.bootId());
  }

  /** A request's thread belongs to the server, and so cannot wait for the server to stop. */
  private void requestRestart() {
    new Thread(this::restart, "gateway-restart").start();
  }

  private synchronized void restart() {
    System.out.println("demo-gateway restarting");
    if (server != null) {
      server.stopForRestart();
      server = null;
    }
    try {
      start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
