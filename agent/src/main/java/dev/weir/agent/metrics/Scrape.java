package dev.weir.agent.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.agent.status.Status;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One HTTP request for the metrics, on a connection that is then closed. */
final class Scrape {
  static final String PATH = "/metrics";

  /** A client that is slower than this with its request loses its turn. */
  static final int PATIENCE_MILLIS = 2000;

  /** What common servers allow for a request's headers. */
  private static final int MAX_HEAD = 16 << 10;

  private Scrape() {}

  static void answer(Socket client, Supplier<Status> status) throws IOException {
    String head = readHead(client);
    boolean found = head.startsWith("GET " + PATH + " ") || head.startsWith("GET " + PATH + "?");
    byte[] body = found ? Exposition.of(status.get()) : ("Try GET " + PATH + "\n").getBytes(UTF_8);
    String replyHead =
        ("HTTP/1.1 " + (found ? "200 OK" : "404 Not Found"))
            + ("\r\nContent-Type: " + (found ? Exposition.CONTENT_TYPE : "text/plain"))
            + ("\r\nContent-Length: " + body.length)
            + "\r\nConnection: close\r\n\r\n";
    client.getOutputStream().write(replyHead.getBytes(UTF_8));
    client.getOutputStream().write(body);
  }

  private static String readHead(Socket client) throws IOException {
    client.setSoTimeout(PATIENCE_MILLIS);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
    InputStream in = new BufferedInputStream(client.getInputStream());
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0 || head.length() == MAX_HEAD || System.nanoTime() - deadline > 0) {
        throw new IOException("no complete request");
      }
      head.append((char) next);
    }
    return head.toString();
  }
}
