package dev.weir.routes;

import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** An application in a small heap, with a {@code Meter} of its CPU. */
final class MeteredHost implements AutoCloseable {
  /** What a client gets, and a digest of what the application has read. */
  record Answer(int status, String read) {
    /** A server may hang up on a request that is too large, before it has all been sent. */
    static final Answer NONE = new Answer(0, null);
  }

  final RunningProcess process;
  final int port;
  private final Socket meter;

  MeteredHost(Jvm jvm, int heapBytes) {
    process =
        jvm.directory(Scratch.directory())
            .options("-Xmx" + heapBytes, "-XX:+ExitOnOutOfMemoryError")
            .start();
    port = portAfter("listening on ");
    try {
      meter = new Socket(InetAddress.getLoopbackAddress(), portAfter("meter on "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int portAfter(String words) {
    return Integer.parseInt(process.awaitOutput(Pattern.compile(words + "(\\d+)\\R")).group(1));
  }

  Answer send(String request) {
    try (Wire wire = new Wire(port)) {
      return answerOn(wire.send(request));
    } catch (SocketException | EOFException hungUp) {
      return Answer.NONE;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The answers are in the order of the requests. */
  List<Answer> send(List<String> requests, int atOnce) {
    ExecutorService clients = Executors.newFixedThreadPool(atOnce);
    try {
      List<CompletableFuture<Answer>> answers =
          requests.stream()
              .map(it -> CompletableFuture.supplyAsync(() -> send(it), clients))
              .toList();
      return answers.stream().map(CompletableFuture::join).toList();
    } finally {
      clients.shutdownNow();
    }
  }

  /** Waits until the server is done with the request. */
  static Answer answerOn(Wire wire) throws IOException {
    Wire.Head head = wire.read();
    // Helidon announces that it will close the connection, but waits for the client to do so.
    wire.skipBody(head);
    wire.breakOff();
    return new Answer(head.status(), head.headers().get("X-Read"));
  }

  /**
   * The median CPU time of requests that are sent one by one. Unlike the time on a clock, it does
   * not grow while other processes have the machine.
   */
  Duration cpuOf(List<String> requests) throws IOException {
    List<Duration> costs = new ArrayList<>();
    cpuSinceLastReading();
    for (String request : requests) {
      send(request);
      costs.add(cpuSinceLastReading());
    }
    return costs.stream().sorted().toList().get(costs.size() / 2);
  }

  private Duration cpuSinceLastReading() throws IOException {
    meter.getOutputStream().write(0);
    return Duration.ofNanos(new DataInputStream(meter.getInputStream()).readLong());
  }

  @Override
  public void close() throws IOException {
    process.kill();
    process.close();
    meter.close();
  }
}
