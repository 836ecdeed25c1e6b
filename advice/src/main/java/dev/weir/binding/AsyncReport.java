package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** A {@link Report} whose verdict comes after its method has returned. */
final class AsyncReport {
  private final LockoutLimit limit;
  private final Report report;
  private final Outcomes outcomes;
  private final Formula identity;
  private final Formula address;
  private final Formula request;
  private final Formula account;
  private final Formula neutral;

  private AsyncReport(Site site, LockoutLimit limit) {
    Headers headers = Headers.link(site);
    this.limit = limit;
    report = new Report(site, limit, headers);
    outcomes = new Outcomes(site);
    identity = new Formula(site.value(ExpressionKey.ATTEMPT));
    address = new Formula(site.value(ExpressionKey.ADDRESS));
    request = new Formula(headers.request());
    neutral = new Formula(site.test(ExpressionKey.NEUTRAL, false, false));
    account = new Formula(site.text(ExpressionKey.ACCOUNT));
  }

  static Layer link(Site site, LockoutLimit limit) {
    if (Report.isKnownAtEntry(site)) {
      return Report.link(site, limit);
    }
    MethodHandle enter = Handles.leading(Frame.OPEN, site.entry);
    return new Layer(
        site.ifApplicable(Report.onFirstPass(site, limit), enter),
        site.exitOf(new AsyncReport(site, limit)));
  }

  @Nullable Object exit(
      Frame frame, @Nullable Object result, @Nullable Throwable thrown, @Nullable Object[] call)
      throws Throwable {
    try {
      Attempt found =
          report.find(
              frame,
              identity.of(call, result, thrown),
              address.of(call, result, thrown),
              request.of(call));
      Attempt attempt = found == null || found.lingers() ? found : limit.copyOf(found);
      Object user = frame.trusted(account.of(call, result, thrown));
      return outcomes.observe(
          frame, result, thrown, call, verdict -> announce(attempt, verdict, user, call));
    } finally {
      frame.close();
    }
  }

  private void announce(
      @Nullable Attempt attempt, Verdict verdict, @Nullable Object user, @Nullable Object[] call) {
    if (verdict != Verdict.NEUTRAL || Boolean.TRUE.equals(neutral.of(call))) {
      report.announce(attempt, verdict, user);
    }
  }
}
