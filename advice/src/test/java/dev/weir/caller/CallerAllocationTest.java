package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static dev.weir.caller.Gateway.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Enumeration;
import java.util.LinkedList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallerAllocationTest {
  private static final int CALLS = 5_000;
  private static final HeaderReader HEADERS = (lines, name) -> name.equals(XFF) ? lines : null;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final CallerResolver resolver =
      new CallerResolver(texts("10.0.0.0/8"), true, texts(B), () -> false, warning -> {});

  @Test
  void directPeersAllocateNothingOfWeirs() {
    for (String address : List.of(A, B, LOCAL, "::1", "2001:db8::1")) {
      InetSocketAddress socket = new InetSocketAddress(address, 80);
      assertFree(address, null, address);
      assertFree(socket.toString(), null, address);
      // The JDK hands out an IPv6 address's bits only as a copy.
      long copy = address.contains(":") ? allocatedByCopying(socket.getAddress()) : 0;
      assertAtMost(copy, socket, null, address);
      assertAtMost(copy, socket.getAddress(), null, address);
    }
  }

  @Test
  void forwardedClientsAllocateNothing() {
    String line = "x".repeat(65_536) + ", [2001:db8::1]:443, 10.1.1.1";
    Enumeration<String> rewinding =
        new Enumeration<>() {
          private boolean more;

          @Override
          public boolean hasMoreElements() {
            more = !more;
            return more;
          }

          @Override
          public String nextElement() {
            return line;
          }
        };
    List<String> lines = List.of(A, line);
    for (Object header :
        List.of(line, lines.toArray(String[]::new), lines, new LinkedList<>(lines), rewinding)) {
      assertFree(PROXY, header, "2001:db8::1");
    }
  }

  /** The smallest object has 16 bytes, so under one byte a call is only the JVM's own linking. */
  private void assertFree(Object peer, Object header, String client) {
    assertAtMost(0, peer, header, client);
  }

  private void assertAtMost(long bytes, Object peer, Object header, String client) {
    Caller caller = new Caller();
    allocatedBy(caller, peer, header);

    assertThat(allocatedBy(caller, peer, header))
        .as("bytes for %s", peer)
        .isLessThan(bytes + CALLS);
    assertThat(caller.id()).hasToString(client);
  }

  private long allocatedByCopying(InetAddress address) {
    byte[][] copies = new byte[CALLS][];
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < CALLS; i++) {
      copies[i] = address.getAddress();
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  private long allocatedBy(Caller caller, Object peer, Object header) {
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < CALLS; i++) {
      resolver.resolve(caller, peer, HEADERS, header, true, false);
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
