package dev.weir.demo;

import java.io.IOException;
import java.nio.file.Path;

/** The gateway's command line. */
public final class Main {
  private static final String USAGE =
      "usage: java -jar demo-gateway.jar --config openclaw.json [--port PORT]";

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      gateway(args).start();
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("demo-gateway: " + e.getMessage());
      System.exit(1);
    }
    // The server's threads end at each restart, so this one holds the JVM until it is signalled.
    Thread.currentThread().join();
  }

  private static Gateway gateway(String[] args) throws IOException {
    Path configFile = null;
    Integer port = null;
    for (int i = 0; i < args.length; i += 2) {
      if (i + 1 == args.length) {
        throw new IllegalArgumentException(USAGE);
      }
      switch (args[i]) {
        case "--config" -> configFile = Path.of(args[i + 1]);
        case "--port" -> port = parsePort(args[i + 1]);
        default -> throw new IllegalArgumentException(USAGE);
      }
    }
    if (configFile == null) {
      throw new IllegalArgumentException(USAGE);
    }
    GatewayConfig config = GatewayConfig.read(configFile);
    return new Gateway(config, port == null ? config.port() : port);
  }

  private static int parsePort(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("--port takes a number, or 0 for any free port", e);
    }
  }
}
