package com.example.routes.common;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What the application is on every stack. Only {@code /user} needs a login. Each area answers with
 * its name, after doing what the query says:
 *
 * <ul>
 *   <li>async, forward, fail, timeout, empty: what it says
 *   <li>sized, quota: declares its length, or adds rate-limit headers of its own
 *   <li>hold, block: waits for a test's word, without a thread or with one
 *   <li>stream, events: writes until the client has gone, and then ends the response or forgets to
 *   <li>download: sends more than a socket can buffer
 * </ul>
 */
public final class Site {
  public static final String CONTEXT = "/app";
  public static final List<String> AREAS =
      List.of("few", "many", "user", "anyone", "slots", "open", "reset", "probe");
  public static final String ALLOWED_ORIGIN = "https://shop.example";
  public static final Map<String, String> CORS_HEADERS =
      Map.of(
          "Access-Control-Allow-Origin",
          ALLOWED_ORIGIN,
          "Access-Control-Allow-Credentials",
          "true");
  public static final Map<String, String> OWN_QUOTA =
      Map.of(
          "X-RateLimit-Limit", "7000", "X-RateLimit-Remaining", "6999", "X-RateLimit-Reset", "9");
  public static final long PAUSE_MS = 20;

  private static final AtomicInteger CHECKS = new AtomicInteger();
  private static final Queue<CompletableFuture<Void>> HELD = new ConcurrentLinkedQueue<>();
  private static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(1);

  private Site() {}

  public static boolean isRight(String password) {
    CHECKS.incrementAndGet();
    return password.equals("right");
  }

  /** The body of a page. The probes tell a test what the application has seen. */
  public static String page(String area, String query) {
    if (!area.equals("probe")) {
      return area;
    }
    if (query.equals("release")) {
      for (CompletableFuture<Void> held = HELD.poll(); held != null; held = HELD.poll()) {
        held.complete(null);
      }
    }
    return Integer.toString(query.equals("checks") ? CHECKS.get() : HELD.size());
  }

  /** Completes on another thread: when a test says so for "hold", and otherwise soon. */
  public static CompletableFuture<Void> pause(String query) {
    CompletableFuture<Void> over = new CompletableFuture<>();
    if (query.equals("hold")) {
      HELD.add(over);
    } else {
      TIMER.schedule(() -> over.complete(null), PAUSE_MS, TimeUnit.MILLISECONDS);
    }
    return over;
  }

  /** Ignores interrupts, as a database driver does. */
  public static String block(String area) {
    pause("hold").join();
    return area;
  }

  /** A gigabyte that takes no room on the disk. */
  public static Path download() {
    Path path = Path.of("download.bin").toAbsolutePath();
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(1 << 30);
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes again and again, until that fails because the client has gone. */
  public static void stream(Callable<?> write, Runnable end) {
    try {
      write.call();
      pause("stream").thenRun(() -> stream(write, end));
    } catch (Exception gone) {
      end.run();
    }
  }

  public static void announce(int port) {
    System.out.println("listening on " + port);
  }
}
