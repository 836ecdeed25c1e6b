package dev.weir.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AllocationIT {
  private static final int CALLS = 20_000;

  /** The JDK hands out an {@code Inet6Address}'s bits only as a new array. */
  private static final int IPV6_COPY_BYTES = 32;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Host host = new Host();

  record Request(Object peer, Map<String, String> headers, String token) {}

  static class Host {
    boolean serve(Request request) {
      return login(request);
    }

    boolean login(Request request) {
      return true;
    }

    void call(Request request, long id) {}
  }

  static List<Request> requests() throws UnknownHostException {
    return List.of(
        new Request("203.0.113.50:4711", Map.of(), "token"),
        new Request("[2001:db8::50]:4711", Map.of(), "token"),
        new Request("127.0.0.1", Map.of(), "token"),
        new Request(
            new InetSocketAddress(InetAddress.getByName("2001:db8::51"), 1), Map.of(), "token"),
        new Request("10.0.0.5", Map.of("X-Forwarded-For", "198.51.100.1, 203.0.113.51"), "token"));
  }

  @ParameterizedTest
  @MethodSource("requests")
  void admittedCallsAllocateNothing(Request request) {
    // Linking, and the JVM's own tuning of method handles, allocate in the first rounds.
    long least = Long.MAX_VALUE;
    long copies = request.peer() instanceof InetSocketAddress ? 2L * CALLS * IPV6_COPY_BYTES : 0;
    for (int round = 0; round < 10 && least > copies; round++) {
      least = Math.min(least, bytesAllocatedBy(request));
    }

    assertThat(least).isLessThanOrEqualTo(copies);
  }

  private long bytesAllocatedBy(Request request) {
    long before = threads.getCurrentThreadAllocatedBytes();
    for (long i = 0; i < CALLS; i++) {
      host.serve(request);
      host.call(request, i);
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
