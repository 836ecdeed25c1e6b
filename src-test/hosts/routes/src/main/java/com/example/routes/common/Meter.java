package com.example.routes.common;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs the application that its argument names, and tells a test how much CPU that has used.
 *
 * <p>It adds up the time of Java's threads, where a virtual thread counts in its carrier. That
 * leaves out the compiler and the collector, whose work belongs to no one request.
 */
public final class Meter {
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final Map<Long, Long> lastReadings = new HashMap<>();

  private Meter() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    start();
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }

  /** An application that its server launches calls this itself. */
  public static void start() {
    try {
      ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
      new Thread(() -> new Meter().serve(server), "meter").start();
      System.out.println("meter on " + server.getLocalPort());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Answers each byte with the nanoseconds that were used since the last one. */
  private void serve(ServerSocket server) {
    try (Socket test = server.accept()) {
      test.setTcpNoDelay(true);
      DataOutputStream out = new DataOutputStream(test.getOutputStream());
      while (test.getInputStream().read() >= 0) {
        out.writeLong(nanosUsed());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long nanosUsed() {
    long used = 0;
    for (long id : threads.getAllThreadIds()) {
      long reading = threads.getThreadCpuTime(id);
      if (reading >= 0 && id != Thread.currentThread().getId()) {
        used += reading - lastReadings.getOrDefault(id, 0L);
        lastReadings.put(id, reading);
      }
    }
    return used;
  }
}
