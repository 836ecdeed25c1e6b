package dev.weir.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/** Drains a child's stream as it is written, so that the child never blocks on a full pipe. */
final class CapturedStream {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Thread reader;

  CapturedStream(InputStream source) {
    reader = new Thread(() -> drain(source), "captured-stream");
    reader.setDaemon(true);
    reader.start();
  }

  String text() {
    return bytes.toString(UTF_8);
  }

  boolean ended() {
    return !reader.isAlive();
  }

  private void drain(InputStream source) {
    try (source) {
      source.transferTo(bytes);
    } catch (IOException e) {
      new PrintStream(bytes, true, UTF_8).println("[the rest could not be read: " + e + "]");
    }
  }
}
