package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.policy.Attempt;
import dev.weir.policy.HashChecks;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A request in which the application checks passwords. It takes a refused check for a wrong one,
 * and answers as it likes, so the status is replaced at the last moment.
 */
public final class CheckedRequest implements Feature {
  private final HashChecks checks;

  private CheckedRequest(Exchange exchange) {
    LoginRequest login = exchange.find(LoginRequest.class);
    checks = new HashChecks(login == null ? null : login.attempt());
  }

  /**
   * Decides on a password check of the request that a call serves or carries.
   *
   * @return null if the check is to be left alone, or another gate counts it
   */
  public static HashChecks.@Nullable Check check(
      Traffic traffic, HostCall call, LockoutLimit own, String hash, String password) {
    if (!traffic.abilities.allow("password-checks", Step.END::equals, call)) {
      return null;
    }
    HashChecks checks = of(traffic, call).checks;
    LockoutLimit limit = checks.limitFor(own);
    if (limit == null) {
      return null;
    }
    Attempt attempt = limit.newAttempt();
    limit.identify(attempt, HashChecks.OPTIONS, call.get(Term.PEER), call, null);
    call.identifyBrowser(attempt);
    HashChecks.Check check =
        call.isBroken()
            ? null
            : checks.begin(
                attempt, hash, password, traffic.limits, () -> call.holds(Term.MAY_BLOCK));
    if (check != null) {
      traffic.passwordRoutes.add(call.text(Term.METHOD), call.text(Term.SENT_PATH), password);
    }
    return check;
  }

  /** The application is about to store this password. */
  public static void noteNewHash(Traffic traffic, HostCall call, String password) {
    Exchange exchange = traffic.open.get(call.id());
    CheckedRequest checked = exchange == null ? null : exchange.find(CheckedRequest.class);
    if (checked != null) {
      checked.checks.noteNewHashOf(password);
    }
  }

  private static CheckedRequest of(Traffic traffic, HostCall call) {
    // Several threads may work for one request.
    synchronized (call) {
      call.exchange = traffic.open.get(call.id());
      boolean isNew = call.exchange == null;
      Exchange exchange = traffic.exchangeOf(call);
      CheckedRequest checked = exchange.require(CheckedRequest.class, CheckedRequest::new);
      if (isNew) {
        traffic.follow(exchange, call);
      }
      return checked;
    }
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
