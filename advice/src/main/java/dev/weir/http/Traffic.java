package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.policy.Limits;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Follows each request through the hooks of its stack: it is admitted on arrival, once more when
 * its user is known, and gives back its slots at its end. It outlives reloads, as requests do.
 *
 * <p>A hook's method works for its request while it runs. So whoever gets an {@link OpenRequest}
 * from here must call {@link OpenRequest#endWork} afterwards.
 */
public final class Traffic {
  private final Limits limits;
  private final RequestMap<OpenRequest> open = new RequestMap<>();
  private final CrossOrigin crossOrigin = new CrossOrigin();
  private final RouteCoverage coverage;

  public Traffic(Limits limits) {
    this.limits = limits;
    coverage = new RouteCoverage(limits);
  }

  public RouteCoverage coverage() {
    return coverage;
  }

  /** Whether a hook has anything to do, which it is cheap to ask for every request. */
  public boolean needs(Step step) {
    return step.admits() ? limits.isOn() : step != Step.START && !open.isEmpty();
  }

  /**
   * Admits a request that has not been seen yet, or that has been rerouted. If it is refused, the
   * refusal's headers are written.
   *
   * @return null if no limit covers it
   */
  public @Nullable OpenRequest arrive(Step step, HostCall call) {
    if (!applies(call)) {
      return null;
    }
    OpenRequest known = open.isEmpty() ? null : open.get(idOf(call));
    if (known != null && step == Step.ARRIVAL) {
      return null;
    }
    String method = call.text(Term.METHOD);
    OpenRequest request = known != null ? known : new OpenRequest(method);
    request.source = crossOrigin.freePreflight(String.valueOf(method), call);
    if (request.source == null) {
      request.admit(limits.routes(), method, call);
      if (!request.isCounted()) {
        return null;
      }
      coverage.note(Seen.COVERED_REQUEST);
      request.source = CrossOrigin.sourceOf(call);
    }
    request.beginWork();
    writeHeaders(request, call);
    if (known == null && request.refusal() == null) {
      follow(request, call);
    }
    return request;
  }

  private void follow(OpenRequest request, HostCall call) {
    Object id = idOf(call);
    if (id == null) {
      // No later hook could find it to free its slots.
      request.abandon();
      return;
    }
    open.put(id, request);
    if (call.has(Term.ON_END)) {
      call.get(Term.ON_END, new HostCallback(() -> end(id, call)));
    }
  }

  /** Whether {@link #admitUser} is due at this call. */
  public boolean awaitsUser(HostCall call) {
    OpenRequest request = open.get(idOf(call));
    return request != null && request.awaitsUser() && applies(call);
  }

  /**
   * Puts the request to the limits that count per user. If it is refused, the refusal's headers are
   * written.
   *
   * @param awaited what the hook has waited for in order to know the user
   */
  public @Nullable OpenRequest admitUser(HostCall call, @Nullable Object awaited) {
    OpenRequest request = open.get(idOf(call));
    if (request == null) {
      return null;
    }
    String user = call.text(Term.USER, awaited);
    coverage.note(Seen.HANDLER);
    if (user != null) {
      coverage.note(Seen.USER);
    }
    request.beginWork().admitUser(user, call);
    writeHeaders(request, call);
    return request;
  }

  /** Takes a step that cannot refuse. */
  public @Nullable OpenRequest proceed(Step step, HostCall call) {
    Object id = applies(call) ? idOf(call) : null;
    OpenRequest request = open.get(id);
    if (request == null) {
      return null;
    }
    switch (step) {
      case COMMIT -> request.writeQuota(call);
      case WRITE -> request.write(call);
      case LAST_WRITE -> request.freePlaces();
      case HANG_UP -> request.abandon();
      case END -> end(id, call);
      default -> {}
    }
    return request.beginWork();
  }

  /** The {@code report} of a hook whose method returns before its work, or its request, ends. */
  public HostCallback reportOf(Step step, OpenRequest request, HostCall call) {
    Object id = idOf(call);
    return new HostCallback(step.admits() ? () -> end(id, call) : request.beginWork()::endWork);
  }

  private void end(@Nullable Object id, HostCall call) {
    OpenRequest request = open.remove(id);
    if (request != null) {
      if (!coverage.has(Seen.HANDLER) && request.awaitsUser() && isSuccess(call.get(Term.STATUS))) {
        coverage.note(Seen.PAGE_WITHOUT_HANDLER);
      }
      request.abandon();
      if (request.source != null) {
        crossOrigin.learn(request.source, !request.isCounted(), call);
      }
    }
  }

  /** Frees the slots of the requests that the host has dropped or forgotten. */
  public void sweep(long now) {
    open.removeDropped(OpenRequest::freePlaces);
    open.forEach(request -> request.abandonIfIdle(now));
  }

  private void writeHeaders(OpenRequest request, HostCall call) {
    request.writeQuota(call);
    Refusal refusal = request.refusal();
    if (refusal != null) {
      call.get(Term.SET_HEADER, "Retry-After", Long.toString(refusal.retryAfterSeconds()));
      call.get(Term.SET_HEADER, "Content-Type", call.get(Term.REFUSAL_TYPE));
      if (request.source != null) {
        crossOrigin.share(request.source, call);
      }
    }
  }

  /** Null if it cannot be read, or else all such requests would be taken for one. */
  private static @Nullable Object idOf(HostCall call) {
    Object id = call.get(Term.ID);
    return id == HeaderReader.FAILED ? null : id;
  }

  private static boolean isSuccess(@Nullable Object status) {
    return status instanceof Integer code && code / 100 == 2;
  }

  /** A {@code when} that fails holds, so that it lets no request past. */
  private static boolean applies(HostCall call) {
    Object holds = call.has(Term.WHEN) ? call.get(Term.WHEN) : true;
    return holds != null && !holds.equals(false);
  }
}
