package dev.weir.agent.metrics;

import dev.weir.agent.status.Status;
import dev.weir.agent.thread.Daemons;
import dev.weir.config.ConfigException;
import dev.weir.config.MetricsConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The port on which Prometheus scrapes.
 *
 * <p>It is HttpCore on Weir's own daemon threads. The JDK's HTTP server, on which the Prometheus
 * client's own is built, reads its settings once for the whole JVM: starting it first would void
 * those that the host sets for its own server.
 */
public final class MetricsPort {
  /** Enough for a pair of Prometheus servers and a person; more wait in the socket's backlog. */
  private static final int THREADS = 3;

  /** Keeps a lack of file descriptors from becoming a busy loop. */
  private static final long PAUSE_AFTER_ERROR_MILLIS = 10;

  private record Listener(String url, ServerSocket socket, List<Thread> threads) {}

  private final Supplier<Status> status;
  private final ThreadFactory threads;
  private final Logger log;
  private @Nullable MetricsConfig wanted;
  private volatile @Nullable Listener listener;
  private volatile @Nullable String problem;

  public MetricsPort(Supplier<Status> status, ThreadFactory threads, Logger log) {
    this.status = status;
    this.threads = threads;
    this.log = log;
  }

  /** Opens the port now, or else at a later {@link #retry}: a host must start without it. */
  public synchronized void open(@Nullable MetricsConfig config) {
    wanted = config;
    retry();
  }

  public synchronized void retry() {
    try {
      if (listener == null) {
        listen(wanted);
      }
    } catch (ConfigException e) {
      boolean isNews = problem == null;
      problem = e.getMessage() + " Weir protects as usual, and keeps trying.";
      if (isNews) {
        log.warn("{}", problem);
      }
    }
  }

  /** Why the port is not open yet. */
  public @Nullable String problem() {
    return problem;
  }

  /**
   * Opens, moves or closes the port.
   *
   * @throws ConfigException if the new one cannot be had; the old one is then open
   */
  public synchronized void moveTo(@Nullable MetricsConfig next) {
    if (Objects.equals(next, wanted)) {
      return;
    }
    Listener old = listener;
    // Two addresses may not be able to share a port.
    if (old != null
        && wanted != null
        && next != null
        && old.socket().getLocalPort() == next.port()) {
      close(old);
      listener = null;
      wanted = new MetricsConfig(wanted.host(), next.port(), wanted.shown());
    }
    try {
      listen(next);
    } catch (ConfigException e) {
      retry();
      throw e;
    }
    wanted = next;
    close(old);
  }

  public @Nullable String url() {
    Listener now = listener;
    return now == null ? null : now.url();
  }

  private void listen(@Nullable MetricsConfig config) {
    listener = config == null ? null : start(config);
    problem = null;
  }

  private Listener start(MetricsConfig config) {
    String host = config.host();
    ServerSocket socket;
    try {
      socket = new ServerSocket(config.port(), 0, InetAddress.getByName(host));
    } catch (IOException e) {
      String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
      throw new ConfigException(
          ("metrics: cannot listen on " + config.shown() + ": " + cause)
              + ". Choose a free port, and an address of this machine.");
    }
    List<Thread> servers =
        Stream.generate(() -> threads.newThread(() -> serve(socket))).limit(THREADS).toList();
    servers.forEach(Thread::start);
    String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    String url = "http://" + name + ":" + socket.getLocalPort() + Scrape.PATH;
    log.info("metrics at {}", url);
    return new Listener(url, socket, servers);
  }

  private void serve(ServerSocket socket) {
    while (!socket.isClosed()) {
      try (Socket client = socket.accept()) {
        Scrape.answer(client, status);
      } catch (Exception | OutOfMemoryError e) {
        // The scraper reports its failed scrape; the next one must find this thread alive.
        Daemons.pause(PAUSE_AFTER_ERROR_MILLIS);
      }
    }
  }

  /** The port is free only when the threads that wait on it have woken. */
  private void close(@Nullable Listener old) {
    if (old == null) {
      return;
    }
    try {
      old.socket().close();
      old.threads().forEach(thread -> Daemons.await(thread, Scrape.PATIENCE_MILLIS));
    } catch (IOException e) {
      log.warn("cannot close the metrics port: {}", e.toString());
    }
  }
}
