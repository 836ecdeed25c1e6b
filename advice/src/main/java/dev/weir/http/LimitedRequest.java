package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.LimitConfig;
import dev.weir.config.Term;
import dev.weir.config.Value;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.limit.budget.Quota;
import dev.weir.policy.Admission;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Refusal;
import dev.weir.policy.Routes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Puts a request to the limits whose routes cover it: on arrival, with its body, and once its user
 * is known. Its response says what it has cost.
 */
final class LimitedRequest implements Feature, HeaderReader {
  /** The headers that a script may want from a refusal. */
  static final String HEADERS =
      "Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset, RateLimit, RateLimit-Policy";

  private final Exchange exchange;

  /** For each limit that reads values or has a cost. */
  private final Map<KeyedLimit, KeptValues> kept = new HashMap<>();

  /** Null for a caller that {@code allow} lifts the limits for. */
  private @Nullable Admission admission;

  /** The call through which the limits read headers, while they decide. */
  private @Nullable HostCall reading;

  private boolean awaitsBody;

  LimitedRequest(Exchange exchange) {
    this.exchange = exchange;
  }

  /** Puts it to those of the limits that it has not been put to yet. */
  @Nullable Refusal arrive(Routes routes, List<KeyedLimit> covering, HostCall call) {
    for (KeyedLimit limit : covering) {
      RoutedLimit routed = exchange.traffic.routed(limit);
      if ((routed.cost != null || !routed.reads.isEmpty()) && !kept.containsKey(limit)) {
        kept.put(limit, new KeptValues(routed, call.text(Term.METHOD)));
        awaitsBody |= routed.steps.contains(Step.BODY);
      }
    }
    beginStep(Step.ARRIVAL, call);
    if (admission != null) {
      admission.admit(covering);
    } else {
      admission = routes.admit(covering, call.get(Term.PEER), this);
    }
    reading = null;
    Refusal refusal = admission == null ? null : admission.refusal();
    if (admission != null && refusal == null) {
      prepare(call);
      // A rerouted request is past the step at which a body can be held.
      return call.isAt(Step.REROUTE) ? admit(call) : null;
    }
    return refusal;
  }

  private void prepare(HostCall call) {
    if (awaitsBody && !call.isAt(Step.REROUTE)) {
      exchange.wantBody(call);
    }
    for (KeptValues values : kept.values()) {
      exchange.readsSession |= values.limit.readsSession;
      if (values.limit.steps.contains(Step.CONTENT)) {
        exchange.content.want();
      }
    }
  }

  @Override
  public @Nullable Refusal admit(HostCall call) {
    if (!awaitsBody) {
      return null;
    }
    awaitsBody = false;
    return reach(Step.BODY, null, call);
  }

  @Override
  public boolean awaitsUser() {
    return admission != null && admission.awaitsUser();
  }

  @Override
  public @Nullable Refusal admitUser(@Nullable String user, HostCall call) {
    return reach(Step.HANDLER, user, call);
  }

  private @Nullable Refusal reach(Step step, @Nullable String user, HostCall call) {
    if (admission == null) {
      return null;
    }
    beginStep(step, call);
    Refusal refusal = admission.reach(step, user);
    reading = null;
    return refusal;
  }

  private void beginStep(Step step, HostCall call) {
    kept.values().forEach(values -> values.read(step, exchange, call));
    reading = call;
  }

  @Override
  public Answer answerTo(Refusal refusal) {
    return Answer.problem(refusal);
  }

  /** The last two are those of draft-ietf-httpapi-ratelimit-headers-12. */
  @Override
  public void writeHeaders(HostCall call) {
    Quota least = admission == null ? null : admission.quota();
    if (admission == null || least == null) {
      return;
    }
    call.setHeader("X-RateLimit-Limit", least.limit());
    call.setHeader("X-RateLimit-Remaining", least.remaining());
    call.setHeader("X-RateLimit-Reset", least.resetSeconds());
    StringJoiner policies = new StringJoiner(", ");
    StringJoiner states = new StringJoiner(", ");
    admission.forEachQuota(
        (limit, quota) -> {
          String name = '"' + limit.name() + '"';
          policies.add(name + ";q=" + quota.limit() + windowOf(limit.config()));
          states.add(name + ";a=" + quota.remaining() + ";w=" + quota.resetSeconds());
        });
    call.setHeader("RateLimit-Policy", policies);
    call.setHeader("RateLimit", states);
  }

  /** The draft has only whole seconds, and a unit of the calendar has no one length. */
  private static String windowOf(LimitConfig.Keyed config) {
    return config instanceof LimitConfig.Budget budget
            && budget.quota().window() == null
            && budget.windowMs() % 1000 == 0
        ? ";w=" + budget.windowMs() / 1000
        : "";
  }

  @Override
  public void judge(Response response) {
    if (admission != null && !kept.isEmpty() && admission.refusal() == null) {
      admission.settle(limit -> costOf(kept.get(limit), response));
    }
  }

  private int costOf(@Nullable KeptValues values, Response response) {
    int cost = values == null ? 1 : values.limit.costOf(values, response);
    if (cost < 0 && response.status() / 100 == 2) {
      exchange.traffic.coverage.note(Seen.NO_COST);
    }
    return cost < 0 ? 1 : cost;
  }

  @Override
  public void freeSlots() {
    if (admission != null) {
      admission.close();
    }
  }

  @Override
  public void end() {
    if (admission != null) {
      admission.settle(limit -> 1);
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object limit, String name) {
    return reading == null ? FAILED : reading.read(null, name);
  }

  @Override
  public @Nullable String valueOf(@Nullable Object limit, Value value) {
    KeptValues values = kept.get(limit);
    return values == null ? null : values.get(value);
  }
}
