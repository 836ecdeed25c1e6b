package dev.weir.e2e.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** The network between one replica and its server, as a test wants it to misbehave. */
final class Relay implements AutoCloseable {
  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private final ServerSocket listener = new ServerSocket(0, 50, loopback);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** A reply that this rejects is lost, and its connection with it. */
  volatile Predicate<String> passes = reply -> true;

  Relay(int serverPort) throws IOException {
    threads.submit(
        (Callable<Void>)
            () -> {
              while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(loopback, serverPort);
                threads.submit(() -> copy(client, server, request -> true));
                threads.submit(() -> copy(server, client, reply -> passes.test(reply)));
              }
            });
  }

  String url() {
    return "redis://127.0.0.1:" + listener.getLocalPort();
  }

  private static Void copy(Socket from, Socket to, Predicate<String> filter) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      int length = from.getInputStream().read(buffer);
      while (length > 0 && filter.test(new String(buffer, 0, length, ISO_8859_1))) {
        to.getOutputStream().write(buffer, 0, length);
        length = from.getInputStream().read(buffer);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
