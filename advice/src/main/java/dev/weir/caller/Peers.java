package dev.weir.caller;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the socket's peer from whatever type the host keeps it in, and never asks DNS. */
final class Peers {
  private Peers() {}

  /** Returns whether the peer is an address. Throws if the host's {@code toString} does. */
  static boolean read(@Nullable Object peer, Bits into) {
    if (peer instanceof String text) {
      return readText(text, into);
    }
    Object address = peer instanceof InetSocketAddress socket ? socket.getAddress() : peer;
    if (address instanceof Inet4Address) {
      // Its hash code is its 32 bits, and getAddress() would allocate.
      into.setIpv4(address.hashCode());
      return true;
    } else if (address instanceof Inet6Address ipv6) {
      return readBytes(ipv6.getAddress(), into);
    } else if (peer instanceof InetSocketAddress unresolved) {
      return readText(unresolved.getHostString(), into);
    } else if (peer instanceof byte[] bytes) {
      return readBytes(bytes, into);
    } else if (peer instanceof Optional<?> optional) {
      return read(optional.orElse(null), into);
    }
    return peer != null && readText(peer.toString(), into);
  }

  private static boolean readBytes(byte[] bytes, Bits into) {
    if (bytes.length == 4) {
      into.setIpv4((int) bigEndian(bytes, 0, 4));
      return true;
    }
    return bytes.length == 16 && into.setIpv6(bigEndian(bytes, 0, 8), bigEndian(bytes, 8, 16));
  }

  private static boolean readText(String text, Bits into) {
    return AddressParser.parse(text, 0, text.length(), into) || readAfterSlash(text, into);
  }

  /** Reads {@code scheme://address:port/path}, or what an {@code InetSocketAddress} prints. */
  private static boolean readAfterSlash(String text, Bits into) {
    int slash = text.indexOf('/');
    if (text.startsWith("://", slash - 1)) {
      int path = text.indexOf('/', slash + 2);
      return AddressParser.parse(text, slash + 2, path < 0 ? text.length() : path, into);
    } else if (text.startsWith("/<unresolved>", slash)) {
      return AddressParser.parse(text, 0, slash, into);
    }
    return AddressParser.parse(text, slash + 1, text.length(), into);
  }

  private static long bigEndian(byte[] bytes, int from, int to) {
    long value = 0;
    for (int i = from; i < to; i++) {
      value = value << 8 | (bytes[i] & 0xff);
    }
    return value;
  }
}
