package dev.weir.http;

import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.http.Sightings.Sight;
import dev.weir.policy.Limits;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Follows each request through the hooks of its stack: it is admitted on arrival, once more when
 * its user is known, and gives back its places at its end. It outlives reloads, as requests do.
 */
public final class Traffic {
  private final Limits limits;
  private final Visits visits = new Visits();
  private final CrossOrigin crossOrigin = new CrossOrigin();
  private final Sightings sightings;

  public Traffic(Limits limits) {
    this.limits = limits;
    sightings = new Sightings(limits);
  }

  public Sightings sightings() {
    return sightings;
  }

  /** Whether a hook has anything to do, which it is cheap to ask for every request. */
  public boolean needs(Step step) {
    return step == Step.ARRIVAL ? limits.isOn() : step != Step.START && !visits.isEmpty();
  }

  /**
   * Admits a request that has not been seen yet.
   *
   * @return a {@link Refusal}, whose headers are written; an {@link Ending}; or null if no limit
   *     covers it
   */
  public @Nullable Object arrive(HostCall call) {
    if (!applies(call) || (!visits.isEmpty() && visits.get(call.get(Term.ID)) != null)) {
      return null;
    }
    visits.closeDropped();
    String method = String.valueOf(call.text(Term.METHOD));
    Visit visit = new Visit();
    visit.source = crossOrigin.freePreflight(method, call);
    if (visit.source == null) {
      if (!visit.admit(limits.routes(), method, call)) {
        return null;
      }
      sightings.note(Sight.COVERED_REQUEST);
      visit.source = CrossOrigin.sourceOf(call);
    }
    Refusal refusal = writeHeaders(visit, call);
    if (refusal != null) {
      return refusal;
    }
    Object id = call.get(Term.ID);
    if (id != null) {
      visits.add(id, visit);
    }
    Ending ending = new Ending(this, visit, id, call);
    if (call.has(Term.ON_END)) {
      call.get(Term.ON_END, ending);
    }
    return ending;
  }

  /** Whether {@link #admitUser} is due at this call. */
  public boolean awaitsUser(HostCall call) {
    Visit visit = visits.get(call.get(Term.ID));
    return visit != null && visit.awaitsUser() && applies(call);
  }

  /**
   * Returns the refusal, if there is one, with its headers written.
   *
   * @param awaited what the hook has waited for in order to know the user
   */
  public @Nullable Refusal admitUser(HostCall call, @Nullable Object awaited) {
    Visit visit = visits.get(call.get(Term.ID));
    if (visit == null) {
      return null;
    }
    String user = call.text(Term.USER, awaited);
    sightings.note(Sight.HANDLER);
    if (user != null) {
      sightings.note(Sight.USER);
    }
    visit.admitUser(user, call);
    return writeHeaders(visit, call);
  }

  public void commit(HostCall call) {
    Visit visit = applies(call) ? visits.get(call.get(Term.ID)) : null;
    if (visit != null) {
      visit.restoreQuota(call);
    }
  }

  public void end(HostCall call) {
    if (applies(call)) {
      end(call.get(Term.ID), call);
    }
  }

  void end(@Nullable Object id, HostCall call) {
    Visit visit = visits.remove(id);
    if (visit != null) {
      if (!sightings.has(Sight.HANDLER) && visit.awaitsUser() && isSuccess(call.get(Term.STATUS))) {
        sightings.note(Sight.PAGE_WITHOUT_HANDLER);
      }
      visit.close();
      if (visit.source != null) {
        crossOrigin.learn(visit.source, visit.isFree(), call);
      }
    }
  }

  private @Nullable Refusal writeHeaders(Visit visit, HostCall call) {
    visit.writeQuota(call);
    Refusal refusal = visit.refusal();
    if (refusal != null) {
      call.get(Term.SET_HEADER, "Retry-After", Long.toString(refusal.retryAfterSeconds()));
      call.get(Term.SET_HEADER, "Content-Type", call.get(Term.REFUSAL_TYPE));
      if (visit.source != null) {
        crossOrigin.share(visit.source, call);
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
