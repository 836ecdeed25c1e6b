package dev.weir.caller;

import dev.weir.config.Location;
import dev.weir.config.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A resolver with one reused caller, as a host's thread has, that records what it does. */
final class Gateway {
  static final String A = "203.0.113.7";
  static final String B = "198.51.100.9";
  static final String PROXY = "10.0.0.5";
  static final String LOCAL = "127.0.0.1";
  static final String XFF = "X-Forwarded-For";

  final List<String> warnings = new ArrayList<>();
  final List<String> headersRead = new ArrayList<>();
  private final Caller caller = new Caller();
  final CallerResolver resolver;

  Gateway(String trusted, boolean realIp, String allow) {
    resolver =
        new CallerResolver(
            trusted == null ? null : texts(trusted),
            realIp,
            texts(allow),
            () -> false,
            warnings::add);
  }

  static Gateway trusting(String trusted) {
    return new Gateway(trusted, false, "");
  }

  static List<Text> texts(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(","))
        .filter(value -> !value.isEmpty())
        .map(value -> new Text(value, new Location("weir.json", 3, "allow[0]")))
        .toList();
  }

  /** The caller's name, followed by " via PROXY", " local" and " allowed" where they hold. */
  String login(Object peer, Map<String, ?> headers) {
    return describe(resolve(peer, headers, true));
  }

  String login(Object peer) {
    return login(peer, Map.of());
  }

  String guardedLogin(Object peer, Map<String, ?> headers) {
    resolver.resolve(caller, peer, this::read, headers, true, true);
    return describe(caller);
  }

  String hook(Object peer, Map<String, ?> headers) {
    return describe(resolve(peer, headers, false));
  }

  Caller resolve(Object peer, Map<String, ?> headers, boolean browserOrigins) {
    resolver.resolve(caller, peer, this::read, headers, browserOrigins, false);
    return caller;
  }

  private Object read(Object request, String name) {
    headersRead.add(name);
    return ((Map<?, ?>) request).get(name);
  }

  static String describe(Caller caller) {
    return caller.id()
        + (caller.countsWithProxy()
            ? " via " + new CallerId(caller.proxyHigh(), caller.proxyLow(), null)
            : "")
        + (caller.isDirectLocal() ? " local" : "")
        + (caller.isAllowed() ? " allowed" : "");
  }
}
