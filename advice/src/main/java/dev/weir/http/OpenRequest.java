package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.RouteHook.Term;
import dev.weir.limit.Quota;
import dev.weir.policy.Admission;
import dev.weir.policy.Refusal;
import dev.weir.policy.Routes;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a request from its arrival to its end. It holds nothing of the host's between
 * hooks, or {@link RequestMap} could not notice a request that the host has dropped.
 */
final class OpenRequest implements HeaderReader {
  private static final String LIMIT = "X-RateLimit-Limit";

  /** The headers that a script may want from a refusal. */
  static final String HEADERS =
      "Retry-After, " + LIMIT + ", X-RateLimit-Remaining, X-RateLimit-Reset";

  /** Null for a preflight that spends nothing. */
  private @Nullable Admission admission;

  private @Nullable HostCall reading;

  /** Null unless the request has an {@code Origin}. */
  CrossOrigin.@Nullable Source source;

  /** Returns whether any limit covers the request. */
  boolean admit(Routes routes, String method, HostCall call) {
    String path = call.text(Term.PATH);
    reading = call;
    admission = routes.admit(method, path == null ? "/" : path, call.get(Term.PEER), this);
    reading = null;
    return admission != null;
  }

  boolean isFree() {
    return admission == null;
  }

  boolean awaitsUser() {
    return admission != null && admission.awaitsUser();
  }

  void admitUser(@Nullable String user, HostCall call) {
    if (admission != null) {
      reading = call;
      admission.admitUser(user);
      reading = null;
    }
  }

  @Nullable Refusal refusal() {
    return admission == null ? null : admission.refusal();
  }

  void writeQuota(HostCall call) {
    Quota quota = admission == null ? null : admission.quota();
    if (quota != null) {
      call.get(Term.SET_HEADER, LIMIT, Integer.toString(quota.limit()));
      call.get(Term.SET_HEADER, "X-RateLimit-Remaining", Integer.toString(quota.remaining()));
      call.get(Term.SET_HEADER, "X-RateLimit-Reset", Long.toString(quota.resetSeconds()));
    }
  }

  void restoreQuota(HostCall call) {
    if (call.get(Term.RESPONSE_HEADER, LIMIT) == null) {
      writeQuota(call);
    }
  }

  /** Frees its places. It may be called more than once. */
  void close() {
    if (admission != null) {
      admission.close();
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object request, String name) {
    return reading == null ? FAILED : reading.get(Term.HEADERS, name);
  }
}
