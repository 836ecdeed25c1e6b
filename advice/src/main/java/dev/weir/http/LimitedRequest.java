package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.Term;
import dev.weir.limit.budget.Quota;
import dev.weir.policy.Admission;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Refusal;
import dev.weir.policy.Routes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a request to the limits whose routes cover it: on arrival, and once its user is known. */
final class LimitedRequest implements Feature, HeaderReader {
  /** The headers that a script may want from a refusal. */
  static final String HEADERS =
      "Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset";

  /** Null for a caller that {@code allow} lifts the limits for. */
  private @Nullable Admission admission;

  /** The call through which the limits read headers, while they decide. */
  private @Nullable HostCall reading;

  /** Puts it to those of the limits that it has not been put to yet. */
  @Nullable Refusal arrive(Routes routes, List<KeyedLimit> covering, HostCall call) {
    reading = call;
    if (admission != null) {
      admission.admit(covering);
    } else {
      admission = routes.admit(covering, call.get(Term.PEER), this);
    }
    reading = null;
    return admission == null ? null : admission.refusal();
  }

  @Override
  public boolean awaitsUser() {
    return admission != null && admission.awaitsUser();
  }

  @Override
  public @Nullable Refusal admitUser(@Nullable String user, HostCall call) {
    reading = call;
    Refusal refusal = admission == null ? null : admission.admitUser(user);
    reading = null;
    return refusal;
  }

  @Override
  public Answer answerTo(Refusal refusal, @Nullable String accept) {
    return Answer.problem(refusal, accept);
  }

  @Override
  public void writeHeaders(HostCall call) {
    Quota quota = admission == null ? null : admission.quota();
    if (quota != null) {
      call.setHeader("X-RateLimit-Limit", quota.limit());
      call.setHeader("X-RateLimit-Remaining", quota.remaining());
      call.setHeader("X-RateLimit-Reset", quota.resetSeconds());
    }
  }

  @Override
  public void freeSlots() {
    if (admission != null) {
      admission.close();
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object request, String name) {
    return reading == null ? FAILED : reading.read(request, name);
  }
}
