package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.RouteHook.Term;
import dev.weir.limit.budget.Quota;
import dev.weir.policy.Admission;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Refusal;
import dev.weir.policy.Routes;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a request from its arrival to its end. It holds nothing of the host's between
 * hooks, or {@link RequestMap} could not notice a request that the host has dropped.
 *
 * <p>Its slots in concurrency limits are freed at the first of these moments:
 *
 * <ul>
 *   <li>The last of the response is about to be sent. Any later, and a client that has read it
 *       could come back before its slot.
 *   <li>No one waits for the response any more, and no thread works on it. Any earlier, and hanging
 *       up would let a client run any number of blocking handlers.
 *   <li>Nothing has been done for it for a long time. A server may never notice that a client has
 *       gone, and an application may forget a request.
 * </ul>
 */
public final class OpenRequest implements HeaderReader {
  /** The headers that a script may want from a refusal. */
  static final String HEADERS =
      "Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset";

  /** Proxies and browsers give up on a silent response well before this. */
  private static final long MAX_IDLE_NANOS = TimeUnit.MINUTES.toNanos(10);

  /** Null unless the request has an {@code Origin}. */
  CrossOrigin.@Nullable Source source;

  private final boolean isHead;
  private final AtomicLong bytesSent = new AtomicLong();

  /** Null for a preflight that spends nothing. */
  private @Nullable Admission admission;

  private @Nullable HostCall reading;
  private int workers;
  private boolean isAbandoned;
  private boolean workedSinceSweep;
  private long idleSince;

  OpenRequest(@Nullable String method) {
    isHead = "HEAD".equals(method);
  }

  /** Puts it to the limits that cover it at this call, and that it has not been put to yet. */
  void admit(Routes routes, @Nullable String method, HostCall call) {
    Object path = call.get(Term.PATH);
    List<KeyedLimit> covering =
        routes.covering(
            method,
            path == FAILED ? null : Objects.toString(path, "/"),
            call.has(Term.HANDLER_PATH) ? call.text(Term.HANDLER_PATH) : null);
    reading = call;
    if (admission != null) {
      admission.admit(covering);
    } else if (!covering.isEmpty()) {
      admission = routes.admit(covering, call.get(Term.PEER), this);
    }
    reading = null;
  }

  boolean isCounted() {
    return admission != null;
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

  public @Nullable Refusal refusal() {
    return admission == null ? null : admission.refusal();
  }

  void writeQuota(HostCall call) {
    Quota quota = admission == null ? null : admission.quota();
    if (quota != null) {
      call.get(Term.SET_HEADER, "X-RateLimit-Limit", Integer.toString(quota.limit()));
      call.get(Term.SET_HEADER, "X-RateLimit-Remaining", Integer.toString(quota.remaining()));
      call.get(Term.SET_HEADER, "X-RateLimit-Reset", Long.toString(quota.resetSeconds()));
    }
  }

  /** Notes a write that the host does not call the last, but that may be for the client. */
  void write(HostCall call) {
    long sent =
        bytesSent.addAndGet(call.get(Term.BYTES) instanceof Number bytes ? bytes.longValue() : 0);
    String length = call.text(Term.LENGTH);
    boolean hasNoBody =
        call.get(Term.STATUS) instanceof Integer code && (code == 204 || code == 304);
    if (hasNoBody || (length != null && (isHead || length.equals(Long.toString(sent))))) {
      freePlaces();
    } else if (isHead) {
      // The client wants nothing more, but the handler may have most of its work before it.
      abandon();
    }
  }

  synchronized OpenRequest beginWork() {
    workers++;
    workedSinceSweep = true;
    return this;
  }

  /** Once for each {@link #beginWork}. */
  public synchronized void endWork() {
    if (--workers == 0 && isAbandoned) {
      freePlaces();
    }
  }

  /** No one waits for the response any more. */
  public synchronized void abandon() {
    isAbandoned = true;
    if (workers == 0) {
      freePlaces();
    }
  }

  synchronized void abandonIfIdle(long now) {
    if (workedSinceSweep || workers > 0) {
      workedSinceSweep = false;
      idleSince = now;
    } else if (now - idleSince >= MAX_IDLE_NANOS) {
      abandon();
    }
  }

  /** It may be called more than once. */
  void freePlaces() {
    if (admission != null) {
      admission.close();
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object request, String name) {
    return reading == null ? FAILED : reading.get(Term.HEADERS, name);
  }
}
