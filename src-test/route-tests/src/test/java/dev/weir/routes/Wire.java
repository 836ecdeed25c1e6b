package dev.weir.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.harness.Eventually;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP/1.1 connection on loopback, for what a client library will not send. */
final class Wire implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader in;

  /** A response without its body. */
  record Head(int status, Map<String, String> headers) {}

  Wire(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
    in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
  }

  /** Each character is one byte. */
  Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return this;
  }

  Wire sendChunk(String text) throws IOException {
    return send(Integer.toHexString(text.length()) + "\r\n" + text + "\r\n");
  }

  boolean isAnswered() {
    try {
      return in.ready();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Passes over the body of an earlier response. */
  Head read() throws IOException {
    String line = in.readLine();
    while (line != null && !line.contains("HTTP/1.1 ")) {
      line = in.readLine();
    }
    if (line == null) {
      throw new EOFException("The server closed the connection without an answer");
    }
    int status = Integer.parseInt(line.substring(line.indexOf("HTTP/1.1 ")).split(" ", -1)[1]);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
      String[] header = line.split(": ", 2);
      headers.put(header[0], header[1]);
    }
    return new Head(status, headers);
  }

  /** Passes over the body of the response whose head was just read. */
  void skipBody(Head head) throws IOException {
    if (head.headers().containsKey("Content-Length")) {
      in.skip(Long.parseLong(head.headers().get("Content-Length")));
      return;
    }
    // It ends with the last chunk, or else with the connection.
    String line = in.readLine();
    while (line != null && !line.equals("0")) {
      line = in.readLine();
    }
  }

  /** Sends no more, and waits until the server has closed its side too. */
  void breakOff() throws IOException {
    socket.shutdownOutput();
    awaitClose();
  }

  void awaitClose() throws IOException {
    in.skip(Long.MAX_VALUE);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
