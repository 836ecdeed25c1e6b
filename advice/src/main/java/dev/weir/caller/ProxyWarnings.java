package dev.weir.caller;

import static java.util.stream.Collectors.joining;

import dev.weir.config.Text;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signs that callers are not being told apart, each with the line of config that mends it. */
final class ProxyWarnings {
  /** An operator who tries a new config sees its warnings at once. Later calls are sampled. */
  static final int FIRST_LOOKS = 1_000;

  /** Often enough to notice a proxy at once under load, and rare enough to cost nothing. */
  private static final int SAMPLE_EVERY = 256;

  /** The first hop of a header's first line, which is the furthest. */
  private static final HeaderLines<Caller> FURTHEST_HOP =
      (state, line, caller) -> {
        if (state != HeaderLines.ABSENT) {
          return state;
        }
        int comma = line.indexOf(',');
        return ForwardedChain.readHop(line, 0, comma < 0 ? line.length() : comma, caller) ? 1 : 0;
      };

  final Warning probation;
  final Warning undeclared;
  final Warning longChain;
  final Warning unreadable;
  private final Warning edge;

  /** A lost update only adds a look. */
  private int looksLeft = FIRST_LOOKS;

  /** Threads may race for this too, which only moves a look to another call. */
  private int newCallers;

  ProxyWarnings(List<Text> trustedProxies, Consumer<String> log) {
    String entries =
        trustedProxies.stream().map(it -> '"' + it.value().strip() + "\", ").collect(joining());
    String line = "gateway: { trustedProxies: [" + entries + "\"ADDRESS\"] }";
    probation =
        new Warning(
            log,
            "ADDRESS sends X-Forwarded-For and is on probation: the client that it names is the"
                + " caller, but all logins through it share one larger count. If there is no proxy,"
                + " set gateway.trustedProxies to []. If it is yours, write "
                + line);
    undeclared =
        new Warning(
            log,
            "Forwarding headers from ADDRESS are ignored, so all clients behind it count as one."
                + " If it is your proxy, add it to gateway.trustedProxies: "
                + line);
    edge =
        new Warning(
            log,
            "The caller ADDRESS may be a CDN's edge or a load balancer: CF-Connecting-IP or a"
                + " further X-Forwarded-For hop names another client, and all such clients count"
                + " as one. Any client can send those headers. Only if the address is your"
                + " provider's, add all its ranges, and every proxy after it, to "
                + line);
    longChain =
        new Warning(
            log,
            "A request from ADDRESS names more than "
                + ForwardedChain.MAX_TRUSTED_HOPS
                + " trusted proxies, so it counts as that peer's own. Look for a forwarding loop,"
                + " or narrow gateway.trustedProxies.");
    unreadable =
        new Warning(
            log,
            "Clients whose address cannot be read count as one caller, ADDRESS. Unless they come"
                + " over a Unix socket or sign in outside a request, as on a WebSocket, check"
                + " that each binding's \"address\" yields the socket's peer.");
  }

  List<String> standing() {
    return Stream.of(probation, undeclared, edge, longChain, unreadable)
        .map(Warning::text)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether this call should read headers that cannot change who its caller is. */
  boolean isTimeToLook(Caller caller, HeaderReader headers) {
    if (headers == HeaderReader.NONE) {
      return false;
    }
    if (looksLeft > 0) {
      looksLeft--;
      return true;
    }
    // A thread reuses its caller, but each request on a route has a new one.
    int before = caller.calls == 0 ? newCallers++ : caller.calls;
    caller.calls = before + 1;
    return before % SAMPLE_EVERY == 0;
  }

  /** Warns if the client that a proxy named is itself speaking for another. */
  void lookBeyond(Caller client, HeaderReader headers, @Nullable Object request) {
    boolean isEdge =
        namesAnother("CF-Connecting-IP", client, headers, request)
            || namesAnother(ForwardedChain.FORWARDED_FOR, client, headers, request);
    edge.noteLook(isEdge, client);
  }

  private static boolean namesAnother(
      String header, Caller client, HeaderReader headers, @Nullable Object request) {
    long high = client.high;
    long low = client.low;
    boolean isPublic = !client.isPrivate();
    try {
      if (FURTHEST_HOP.read(headers, request, header, client) != 1) {
        return false;
      }
      client.unwrapNat64();
      // An office's own proxy names its desks, and is rightly the caller.
      boolean desk = isPublic && client.isPrivate();
      return !desk && (client.high != high || client.low != low);
    } catch (Throwable hostFailed) {
      // Only some calls look, and a caller's key must not depend on which.
      return false;
    } finally {
      client.set(high, low);
    }
  }
}
