package dev.weir.policy;

import dev.weir.config.Hook.Step;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts requests to limits with routes, as an HTTP stack does. */
abstract class Requests {
  static final String PER_ADDRESS = "kind: 'budget', routes: ['/**'], windowMs: 60000, maxCalls: ";
  static final String PER_USER = "per: ['user'], " + PER_ADDRESS;
  static final String PER_KEY = "per: ['header:X-Api-Key'], " + PER_ADDRESS;
  static final String AT_ONCE = "kind: 'concurrency', routes: ['/**'], maxConcurrent: ";

  final Host host = new Host("");
  String settings = "";

  /** The limits are named a, b, c and so on. */
  void configure(String... limits) {
    StringBuilder text = new StringBuilder(settings).append("limits: {");
    for (int i = 0; i < limits.length; i++) {
      text.append((char) ('a' + i)).append(": {").append(limits[i]).append("},");
    }
    host.reload(text + "}", "");
  }

  KeyedLimit limit(String name) {
    return (KeyedLimit) host.limit(name);
  }

  Admission arrive(String peer, Map<String, ?> headers) {
    Routes routes = host.limits.routes();
    return routes.admit(
        routes.covering("GET", "/x", null), peer, (none, name) -> headers.get(name));
  }

  /** Goes as far as the handler. */
  Admission request(String peer, String user, Map<String, ?> headers) {
    Admission admission = arrive(peer, headers);
    admission.reach(Step.HANDLER, user);
    return admission;
  }

  Admission request(String peer, String user) {
    return request(peer, user, Map.of());
  }

  long admitted(int requests, String peer, String user) {
    return admitted(requests, peer, user, Map.of());
  }

  long admitted(int requests, String peer, String user, Map<String, ?> headers) {
    return IntStream.range(0, requests)
        .filter(i -> request(peer, user, headers).refusal() == null)
        .count();
  }

  static Map<String, Object> apiKey(Object value) {
    return Map.of("X-Api-Key", value);
  }
}
