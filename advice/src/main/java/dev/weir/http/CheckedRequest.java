package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.policy.Attempt;
import dev.weir.policy.HashChecks;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A request in which the application checks passwords. It takes a refused check for a wrong one,
 * and answers as it likes, so the status is replaced at the last moment.
 */
final class CheckedRequest implements Feature {
  final HashChecks checks;
  private final Limits limits;

  CheckedRequest(Exchange exchange, Limits limits) {
    this.limits = limits;
    LoginRequest login = exchange.find(LoginRequest.class);
    checks = new HashChecks(login == null ? null : login.attempt());
  }

  /** Null if another gate counts the check. */
  HashChecks.@Nullable Check begin(LockoutLimit own, String hash, String password, HostCall call) {
    LockoutLimit limit = checks.limitFor(own);
    if (limit == null) {
      return null;
    }
    Attempt attempt = limit.newAttempt();
    limit.identify(attempt, HashChecks.OPTIONS, call.get(Term.PEER), call, null);
    call.identifyBrowser(attempt);
    return call.isBroken()
        ? null
        : checks.begin(attempt, hash, password, limits, () -> call.holds(Term.MAY_BLOCK));
  }

  @Override
  public void writeHeaders(HostCall call) {
    Refusal refusal = call.isAt(Step.HEADERS) ? checks.settle(/* isCutShort= */ false) : null;
    if (refusal != null) {
      Answer.insist(refusal.retryAfterSeconds(), call);
    }
  }

  @Override
  public void end() {
    checks.settle(/* isCutShort= */ true);
  }
}
