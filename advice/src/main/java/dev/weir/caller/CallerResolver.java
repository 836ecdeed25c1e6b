package dev.weir.caller;

import dev.weir.config.Text;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides who a caller is, under one loaded config.
 *
 * <p>Reading a header runs the host's code, so one is read only when it can change the answer. For
 * a remote peer that is neither trusted nor allowed, none can.
 */
public final class CallerResolver {
  private static final String FORWARDED_FOR = "X-Forwarded-For";
  private static final String REAL_IP = "X-Real-IP";
  private static final String[] FORWARDING_HEADERS = {
    FORWARDED_FOR, REAL_IP, "Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto"
  };

  private static final HeaderLines PRESENCE =
      new HeaderLines() {
        @Override
        int visit(int state, String line, Caller caller) {
          return 0;
        }
      };

  private static final HeaderLines ORIGIN =
      new HeaderLines() {
        @Override
        int visit(int state, String line, Caller caller) {
          // No browser sends two, so a second line makes the origin unreadable.
          caller.set(Origins.ofHeader(state == ABSENT ? line : ""));
          return 0;
        }
      };

  private final AddressRanges trusted;
  private final AddressRanges allow;
  private final ForwardedChain chain;
  private final boolean allowRealIpFallback;
  private final Warning undeclaredProxy;
  private final Warning longChain;
  private final Warning unreadable;

  /** Throws a {@code ConfigException} for an entry that is no address or CIDR range. */
  public CallerResolver(
      List<Text> trustedProxies,
      boolean allowRealIpFallback,
      List<Text> allow,
      Consumer<String> warnings) {
    this.trusted = new AddressRanges(trustedProxies);
    this.allow = new AddressRanges(allow);
    this.chain = new ForwardedChain(trusted);
    this.allowRealIpFallback = allowRealIpFallback;
    this.undeclaredProxy =
        new Warning(
            warnings,
            "Forwarding headers from ",
            " are ignored, so all clients behind it count as one. If it is your proxy, add it to"
                + " gateway.trustedProxies.");
    this.longChain =
        new Warning(
            warnings,
            "A request from ",
            " names more than "
                + ForwardedChain.MAX_TRUSTED_HOPS
                + " trusted proxies, so it counts as that peer's own. Look for a forwarding loop,"
                + " or narrow gateway.trustedProxies.");
    this.unreadable =
        new Warning(
            warnings,
            "Clients whose address cannot be read count as one caller, ",
            ". Unless they come over a Unix socket, check that each binding's \"address\" yields the socket's peer.");
  }

  /**
   * Writes the caller into {@code into}. It never throws: when the host's code does, the caller is
   * the shared unknown key.
   *
   * @param browserOrigins false where {@code Origin} plays no part and no caller is direct and
   *     local
   */
  public void resolve(
      Caller into,
      @Nullable Object peer,
      HeaderReader headers,
      @Nullable Object request,
      boolean browserOrigins) {
    try {
      if (Peers.read(peer, into)) {
        identify(into, headers, request, browserOrigins);
      } else {
        into.set(CallerId.UNKNOWN);
        unreadable.give(into);
      }
    } catch (Throwable hostFailed) {
      into.set(CallerId.UNKNOWN);
    }
  }

  private void identify(
      Caller caller, HeaderReader headers, @Nullable Object request, boolean browserOrigins) {
    if (caller.unwrapNat64() && caller.isLoopback()) {
      // It came through a translator, so it only claims to be this machine.
      caller.describe(null, false, false);
    } else if (trusted.contains(caller)) {
      behindProxy(caller, headers, request, browserOrigins);
    } else {
      direct(caller, headers, request, browserOrigins);
    }
    if (browserOrigins && caller.isLoopback()) {
      ORIGIN.read(headers, request, "Origin", caller);
    }
  }

  private void direct(
      Caller caller, HeaderReader headers, @Nullable Object request, boolean browserOrigins) {
    boolean local = browserOrigins && caller.isLoopback();
    boolean allowed = allow.contains(caller);
    if (!local && !allowed) {
      if (headers != HeaderReader.NONE && caller.sample() && !undeclaredProxy.wasGiven()) {
        lookForUndeclaredProxy(caller, headers, request);
      }
      caller.describe(null, false, false);
    } else if (forwards(caller, headers, request)) {
      undeclaredProxy.give(caller);
      caller.describe(null, false, false);
    } else {
      caller.describe(null, local, allowed);
    }
  }

  private void behindProxy(
      Caller caller, HeaderReader headers, @Nullable Object request, boolean browserOrigins) {
    long peerHigh = caller.high;
    long peerLow = caller.low;
    int state = chain.read(headers, request, FORWARDED_FOR, caller);
    if (state == HeaderLines.ABSENT && allowRealIpFallback) {
      state = chain.read(headers, request, REAL_IP, caller);
    }
    if (ForwardedChain.namesClient(state)) {
      caller.describe(null, false, allow.contains(caller) && !caller.isLoopback());
      return;
    }
    caller.set(peerHigh, peerLow);
    if (ForwardedChain.isTooLong(state)) {
      longChain.give(caller);
    }
    boolean local =
        state == HeaderLines.ABSENT && caller.isLoopback() && !forwards(caller, headers, request);
    caller.describe(null, local && browserOrigins, local && allow.contains(caller));
  }

  private void lookForUndeclaredProxy(
      Caller caller, HeaderReader headers, @Nullable Object request) {
    try {
      if (forwards(caller, headers, request)) {
        undeclaredProxy.give(caller);
      }
    } catch (Throwable ignored) {
      // Only some calls look, and a caller's key must not depend on which.
    }
  }

  private static boolean forwards(Caller caller, HeaderReader headers, @Nullable Object request) {
    for (String name : FORWARDING_HEADERS) {
      if (PRESENCE.read(headers, request, name, caller) != HeaderLines.ABSENT) {
        return true;
      }
    }
    return false;
  }
}
