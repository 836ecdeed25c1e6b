package dev.weir.caller;

import static dev.weir.caller.ForwardedChain.FORWARDED_FOR;

import dev.weir.config.ConfigException;
import dev.weir.config.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides who a caller is, under one loaded config.
 *
 * <p>Reading a header runs the host's code, so one is read only when it can change the answer. For
 * a public peer that is neither trusted nor allowed, none can. A sample of calls reads more, for
 * {@link ProxyWarnings}.
 */
public final class CallerResolver {
  private static final String REAL_IP = "X-Real-IP";
  private static final String[] FORWARDING_HEADERS = {
    FORWARDED_FOR, REAL_IP, "Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto"
  };

  private static final HeaderLines<Caller> PRESENCE = (state, line, caller) -> 0;

  private static final HeaderLines<Caller> ORIGIN =
      (state, line, caller) -> {
        // No browser sends two, so a second line makes the origin unreadable.
        caller.set(Origins.ofHeader(state == HeaderLines.ABSENT ? line : ""));
        return 0;
      };

  private final AddressRanges trusted;
  private final AddressRanges allow;
  private final ForwardedChain chain;
  private final boolean declaresProxies;
  private final boolean allowRealIpFallback;
  private final BooleanSupplier mayLackAddress;
  private final ProxyWarnings warnings;

  /**
   * Throws a {@code ConfigException} for an entry that is no address or CIDR range.
   *
   * @param trustedProxies null if no file says whether there are any
   * @param mayLackAddress whether, just now, a call without an address is no cause for a warning
   */
  public CallerResolver(
      @Nullable List<Text> trustedProxies,
      boolean allowRealIpFallback,
      List<Text> allow,
      BooleanSupplier mayLackAddress,
      Consumer<String> log) {
    List<Text> proxies = trustedProxies == null ? List.of() : trustedProxies;
    this.trusted = new AddressRanges(proxies);
    this.allow = new AddressRanges(allow);
    this.chain = new ForwardedChain(trusted);
    this.declaresProxies = trustedProxies != null;
    this.allowRealIpFallback = allowRealIpFallback;
    this.mayLackAddress = mayLackAddress;
    this.warnings = new ProxyWarnings(proxies, log);
  }

  /** Reads the entries of {@code deny}, and throws a {@code ConfigException} for a bad one. */
  public List<AddressRange> denied(List<Text> entries) {
    List<AddressRange> ranges = new ArrayList<>();
    for (Text entry : entries) {
      AddressRange range = AddressRanges.parse(entry);
      String objection = objectionToBlocking(range);
      if (objection != null) {
        throw new ConfigException(entry.at(), objection);
      }
      ranges.add(range);
    }
    return ranges;
  }

  /** Null if the range may be blocked. */
  public @Nullable String objectionToBlocking(AddressRange range) {
    AddressRange proxy = trusted.overlapping(range);
    return proxy == null
        ? null
        : range + " overlaps the trusted proxy " + proxy + ". Name its clients' addresses instead.";
  }

  /** The widest entry of {@code allow} that overlaps the range, if any does. */
  public @Nullable AddressRange allowedIn(AddressRange range) {
    return allow.overlapping(range);
  }

  /** What calls have shown to be wrong with this config, each with its fix. */
  public List<String> warnings() {
    return warnings.standing();
  }

  /** Whether {@code allow} lifts the limits of the client, or all the clients, with this key. */
  public boolean allows(CallerId id) {
    // Those that reach a lockout from loopback, or as a proxy, are not the client that is allowed.
    AddressRange range = id.isProxy() ? null : AddressRange.of(id);
    AddressRange widest = range == null ? null : allowedIn(range);
    if (range == null || widest == null || !widest.contains(range)) {
      return false;
    }
    Bits first = new Bits(range.high(), range.low());
    return !first.isLoopback() && isAllowedClient(first);
  }

  /**
   * Writes the caller into {@code into}. It never throws: when the host's code does, the caller is
   * the shared unknown key.
   *
   * @param browserOrigins false where {@code Origin} plays no part and no caller is direct and
   *     local
   * @param probation whether a private peer may name the client where no file declares proxies
   */
  public void resolve(
      Caller into,
      @Nullable Object peer,
      HeaderReader headers,
      @Nullable Object request,
      boolean browserOrigins,
      boolean probation) {
    try {
      if (!Peers.read(peer, into)) {
        into.setUnknown(peer == null);
        if (peer != null || !mayLackAddress.getAsBoolean()) {
          warnings.unreadable.give(into.high, into.low);
        }
        return;
      }
      if (into.unwrapNat64() && into.isLoopback()) {
        // It came through a translator, so it only claims to be this machine.
        into.describe(null, false, false);
      } else if (trusted.contains(into)) {
        behindProxy(into, headers, request, browserOrigins);
      } else if (!(probation && onProbation(into, headers, request))) {
        direct(into, headers, request, browserOrigins);
      }
      if (browserOrigins && into.isLoopback()) {
        readOrigin(into, headers, request);
      }
    } catch (Throwable hostFailed) {
      into.setUnknown(false);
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
      caller.describe(null, false, !caller.isLoopback() && isAllowedClient(caller));
      if (ForwardedChain.isAllTrusted(state)) {
        // The client is trusted too, so it could have written this hop itself.
        caller.countWithProxy(peerHigh, peerLow);
      }
      if (warnings.isTimeToLook(caller, headers)) {
        warnings.lookBeyond(caller, headers, request);
      }
      return;
    }
    caller.set(peerHigh, peerLow);
    if (ForwardedChain.isTooLong(state)) {
      warnings.longChain.give(peerHigh, peerLow);
    }
    boolean local =
        state == HeaderLines.ABSENT && caller.isLoopback() && !forwards(caller, headers, request);
    caller.describe(null, local && browserOrigins, local && allow.contains(caller));
  }

  /** An address in both lists may be a proxy that stands in for anyone: the narrower range wins. */
  private boolean isAllowedClient(Bits address) {
    int prefix = allow.longestPrefix(address);
    return prefix >= 0 && prefix > trusted.longestPrefix(address);
  }

  /** Returns false, and leaves the peer as the caller, unless it names a client on probation. */
  private boolean onProbation(Caller caller, HeaderReader headers, @Nullable Object request) {
    if (declaresProxies || !caller.isPrivate()) {
      return false;
    }
    long peerHigh = caller.high;
    long peerLow = caller.low;
    // No hop is trusted, so the chain yields the rightmost.
    if (!ForwardedChain.namesClient(chain.read(headers, request, FORWARDED_FOR, caller))) {
      caller.set(peerHigh, peerLow);
      return false;
    }
    caller.describe(null, false, false);
    caller.countWithProxy(peerHigh, peerLow);
    warnings.probation.give(peerHigh, peerLow);
    if (warnings.isTimeToLook(caller, headers)) {
      warnings.probation.renew(peerHigh, peerLow);
      warnings.lookBeyond(caller, headers, request);
    }
    return true;
  }

  private void direct(
      Caller caller, HeaderReader headers, @Nullable Object request, boolean browserOrigins) {
    boolean local = browserOrigins && caller.isLoopback();
    boolean allowed = allow.contains(caller);
    if (!local && !allowed) {
      if (warnings.isTimeToLook(caller, headers)) {
        lookForUndeclaredProxy(caller, headers, request);
      }
      caller.describe(null, false, false);
    } else if (forwards(caller, headers, request)) {
      warnings.undeclared.give(caller.high, caller.low);
      caller.describe(null, false, false);
    } else {
      caller.describe(null, local, allowed);
    }
  }

  /** An origin still counts with the proxy that named it, or forging both would buy two counts. */
  private static void readOrigin(Caller caller, HeaderReader headers, @Nullable Object request) {
    boolean proxied = caller.countsWithProxy();
    ORIGIN.read(headers, request, "Origin", caller);
    if (proxied) {
      caller.countWithProxy(caller.proxyHigh(), caller.proxyLow());
    }
  }

  private void lookForUndeclaredProxy(
      Caller caller, HeaderReader headers, @Nullable Object request) {
    try {
      warnings.undeclared.noteLook(forwards(caller, headers, request), caller);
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
