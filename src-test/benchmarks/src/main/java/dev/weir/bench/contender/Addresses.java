package dev.weir.bench.contender;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Gives each caller's number an address of its own in a reserved range. None is ever dialled. */
final class Addresses {
  /** Odd, so that multiplying by it scatters numbers and keeps them distinct. */
  static final int SCATTER = 0x9E3779B1;

  private static final long WIDE_SCATTER = 0x9E3779B97F4A7C15L;

  private Addresses() {}

  /** The text that names the caller: the peer, or behind a proxy the forwarding header. */
  static String text(Form form, int number, int port) {
    return switch (form) {
      case IPV4_TEXT, IPV4_SOCKET -> ipv4(number);
      case IPV6_TEXT, IPV6_SOCKET -> ipv6(number);
      case IPV4_TEXT_WITH_PORT -> ipv4(number) + ":" + port;
      case PROXIED -> ipv4(number) + ", " + Form.FAR_PROXY;
    };
  }

  /** Built from bytes, so that it holds no text, as the peer of an accepted socket does not. */
  static InetSocketAddress socket(Form form, int number, int port) {
    try {
      byte[] bytes = InetAddress.getByName(text(form, number, port)).getAddress();
      return new InetSocketAddress(InetAddress.getByAddress(bytes), port);
    } catch (UnknownHostException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Another address of the caller's IPv4 /24. */
  static String nextDoor(int number) {
    return reserved(number * SCATTER ^ 1);
  }

  private static String ipv4(int number) {
    return reserved(number * SCATTER);
  }

  /** In 240.0.0.0/4. */
  private static String reserved(int lowBits) {
    int bits = lowBits | 0xF0000000;
    return (bits >>> 24) + "." + (bits >> 16 & 255) + "." + (bits >> 8 & 255) + "." + (bits & 255);
  }

  /** In 3fff::/20, each in a /48 of its own, so that no flood is stopped as one family. */
  private static String ipv6(int number) {
    StringBuilder text = new StringBuilder(39).append("3fff");
    appendGroups(text, number * SCATTER & 0x0FFF_FFFF, 2);
    text.append(":1");
    appendGroups(text, (number + 1L) * WIDE_SCATTER, 4);
    return text.toString();
  }

  private static void appendGroups(StringBuilder text, long bits, int groups) {
    for (int i = groups - 1; i >= 0; i--) {
      text.append(':').append(Long.toHexString(bits >> 16 * i & 0xFFFF));
    }
  }
}
