package dev.weir.bench.contender;

import java.net.InetSocketAddress;
import java.util.Set;

/** How a request names its caller, and the code that a library's user writes to get a key of it. */
public enum Form {
  IPV4_TEXT,
  IPV6_TEXT,
  IPV4_TEXT_WITH_PORT,
  IPV4_SOCKET,
  IPV6_SOCKET,
  PROXIED;

  static final String NEAR_PROXY = "10.0.0.5";
  static final String FAR_PROXY = "10.0.0.6";
  private static final Set<String> TRUSTED = Set.of(NEAR_PROXY, FAR_PROXY);

  /** A library's user has only the one method that fits the server. */
  interface KeyReader {
    Object read(Request request);
  }

  KeyReader keyReader() {
    return switch (this) {
      case IPV4_TEXT, IPV6_TEXT -> Request::peer;
      case IPV4_TEXT_WITH_PORT -> request -> withoutPort((String) request.peer());
      case IPV4_SOCKET, IPV6_SOCKET -> request -> ((InetSocketAddress) request.peer()).getAddress();
      case PROXIED -> Form::rightmostUntrustedHop;
    };
  }

  private static String withoutPort(String peer) {
    return peer.substring(0, peer.lastIndexOf(':'));
  }

  private static String rightmostUntrustedHop(Request request) {
    String peer = (String) request.peer();
    String chain = TRUSTED.contains(peer) ? request.header(Request.FORWARDED_FOR) : null;
    if (chain == null) {
      return peer;
    }
    for (int end = chain.length(); end > 0; ) {
      int comma = chain.lastIndexOf(',', end - 1);
      String hop = chain.substring(comma + 1, end).trim();
      if (!TRUSTED.contains(hop)) {
        return hop;
      }
      end = comma;
    }
    return peer;
  }
}
