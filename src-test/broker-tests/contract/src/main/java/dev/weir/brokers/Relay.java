package dev.weir.brokers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Gives a client that cannot choose its source address one, by passing its connections on. */
final class Relay implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private final ServerSocket listener;

  Relay(String from, int serverPort) throws IOException {
    listener = new ServerSocket(0, 50, InetAddress.getByName(HOST));
    InetAddress source = InetAddress.getByName(from);
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(HOST, serverPort, source, 0);
            inBackground(() -> copy(client, server));
            inBackground(() -> copy(server, client));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  InetSocketAddress address() {
    return new InetSocketAddress(HOST, port());
  }

  String hostAndPort() {
    return HOST + ":" + port();
  }

  /** Passes a reset on as an orderly end, so that the server's last words are not lost. */
  private static void copy(Socket from, Socket to) throws IOException {
    try {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } finally {
      to.shutdownOutput();
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The client reports it, if it matters.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
