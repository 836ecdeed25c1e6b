package dev.weir.http;

import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.policy.Limits;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Follows each request through the hooks of its stack: it is admitted on arrival, once more when
 * its user is known, and gives back its places at its end. It outlives reloads, as requests do.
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
    return step == Step.ARRIVAL ? limits.isOn() : step != Step.START && !open.isEmpty();
  }

  /**
   * Admits a request that has not been seen yet.
   *
   * @return a {@link Refusal}, whose headers are written; an {@link Ending}; or null if no limit
   *     covers it
   */
  public @Nullable Object arrive(HostCall call) {
    if (!applies(call) || (!open.isEmpty() && open.get(call.get(Term.ID)) != null)) {
      return null;
    }
    open.removeDropped(OpenRequest::close);
    String method = String.valueOf(call.text(Term.METHOD));
    OpenRequest request = new OpenRequest();
    request.source = crossOrigin.freePreflight(method, call);
    if (request.source == null) {
      if (!request.admit(limits.routes(), method, call)) {
        return null;
      }
      coverage.note(Seen.COVERED_REQUEST);
      request.source = CrossOrigin.sourceOf(call);
    }
    Refusal refusal = writeHeaders(request, call);
    if (refusal != null) {
      return refusal;
    }
    Object id = call.get(Term.ID);
    if (id != null) {
      open.put(id, request);
    }
    Ending ending = new Ending(this, request, id, call);
    if (call.has(Term.ON_END)) {
      call.get(Term.ON_END, ending);
    }
    return ending;
  }

  /** Whether {@link #admitUser} is due at this call. */
  public boolean awaitsUser(HostCall call) {
    OpenRequest request = open.get(call.get(Term.ID));
    return request != null && request.awaitsUser() && applies(call);
  }

  /**
   * Returns the refusal, if there is one, with its headers written.
   *
   * @param awaited what the hook has waited for in order to know the user
   */
  public @Nullable Refusal admitUser(HostCall call, @Nullable Object awaited) {
    OpenRequest request = open.get(call.get(Term.ID));
    if (request == null) {
      return null;
    }
    String user = call.text(Term.USER, awaited);
    coverage.note(Seen.HANDLER);
    if (user != null) {
      coverage.note(Seen.USER);
    }
    request.admitUser(user, call);
    return writeHeaders(request, call);
  }

  public void commit(HostCall call) {
    OpenRequest request = applies(call) ? open.get(call.get(Term.ID)) : null;
    if (request != null) {
      request.restoreQuota(call);
    }
  }

  public void end(HostCall call) {
    if (applies(call)) {
      end(call.get(Term.ID), call);
    }
  }

  void end(@Nullable Object id, HostCall call) {
    OpenRequest request = open.remove(id);
    if (request != null) {
      if (!coverage.has(Seen.HANDLER) && request.awaitsUser() && isSuccess(call.get(Term.STATUS))) {
        coverage.note(Seen.PAGE_WITHOUT_HANDLER);
      }
      request.close();
      if (request.source != null) {
        crossOrigin.learn(request.source, request.isFree(), call);
      }
    }
  }

  private @Nullable Refusal writeHeaders(OpenRequest request, HostCall call) {
    request.writeQuota(call);
    Refusal refusal = request.refusal();
    if (refusal != null) {
      call.get(Term.SET_HEADER, "Retry-After", Long.toString(refusal.retryAfterSeconds()));
      call.get(Term.SET_HEADER, "Content-Type", call.get(Term.REFUSAL_TYPE));
      if (request.source != null) {
        crossOrigin.share(request.source, call);
      }
    }
    return refusal;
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
