package dev.weir.agent.metrics;

import dev.weir.agent.status.Status;
import dev.weir.config.ConfigException;
import dev.weir.config.MetricsConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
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
  private static final long PAUSE_AFTER_ERROR_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private record Listener(MetricsConfig config, ServerSocket socket, List<Thread> threads) {}

  private record Awaited(MetricsConfig config, String problem) {}

  private final Supplier<Status> status;
  private final ThreadFactory threads;
  private final Logger log;
  private volatile @Nullable Listener listener;
  private volatile @Nullable Awaited awaited;

  public MetricsPort(Supplier<Status> status, ThreadFactory threads, Logger log) {
    this.status = status;
    this.threads = threads;
    this.log = log;
  }

  /** Opens the port now, or else at a later {@link #retry}: a host must start without it. */
  public synchronized void open(MetricsConfig wanted) {
    try {
      listener = listen(wanted);
      awaited = null;
      log.info("metrics at {}", url());
    } catch (ConfigException e) {
      boolean isNews = awaited == null;
      awaited = new Awaited(wanted, e.getMessage() + " Weir protects as usual, and keeps trying.");
      if (isNews) {
        log.warn("{}", problem());
      }
    }
  }

  public synchronized void retry() {
    if (awaited != null) {
      open(awaited.config());
    }
  }

  /** Why the port is not open yet. */
  public @Nullable String problem() {
    Awaited now = awaited;
    return now == null ? null : now.problem();
  }

  /**
   * Opens, moves or closes the port.
   *
   * @throws ConfigException if the new one cannot be had; the old one is then open
   */
  public synchronized void moveTo(@Nullable MetricsConfig wanted) {
    Listener old = listener;
    if ((old != null && old.config().equals(wanted))
        || (awaited != null && awaited.config().equals(wanted))) {
      return;
    }
    // Two addresses may not be able to share a port.
    boolean samePort =
        old != null && wanted != null && old.socket().getLocalPort() == wanted.port();
    if (samePort) {
      close(old);
    }
    try {
      listener = wanted == null ? null : listen(wanted);
    } catch (ConfigException e) {
      if (old != null && samePort) {
        listener = null;
        open(
            new MetricsConfig(
                old.config().host(), old.socket().getLocalPort(), old.config().shown()));
      }
      throw e;
    }
    awaited = null;
    close(old);
    if (wanted != null) {
      log.info("metrics at {}", url());
    }
  }

  public @Nullable String url() {
    Listener now = listener;
    if (now == null) {
      return null;
    }
    String host = now.config().host();
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    String authority = (bareIpv6 ? "[" + host + "]" : host) + ":" + now.socket().getLocalPort();
    return "http://" + authority + Scrape.PATH;
  }

  private Listener listen(MetricsConfig config) {
    ServerSocket socket;
    try {
      socket = new ServerSocket(config.port(), 0, InetAddress.getByName(config.host()));
    } catch (IOException e) {
      String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
      throw new ConfigException(
          ("metrics: cannot listen on " + config.shown() + ": " + cause)
              + ". Choose a free port, and an address of this machine.");
    }
    List<Thread> started = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      started.add(threads.newThread(() -> serve(socket)));
      started.get(i).start();
    }
    return new Listener(config, socket, started);
  }

  private void serve(ServerSocket socket) {
    while (!socket.isClosed()) {
      try (Socket client = socket.accept()) {
        Scrape.answer(client, status);
      } catch (Exception | OutOfMemoryError e) {
        // The scraper reports its failed scrape; the next one must find this thread alive.
        LockSupport.parkNanos(PAUSE_AFTER_ERROR_NANOS);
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
      for (Thread thread : old.threads()) {
        thread.join(Scrape.PATIENCE_MILLIS);
      }
    } catch (IOException e) {
      log.warn("cannot close the metrics port: {}", e.toString());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
