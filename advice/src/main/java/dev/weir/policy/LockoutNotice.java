package dev.weir.policy;

import dev.weir.config.Printable;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Wait;
import org.jspecify.annotations.Nullable;

/**
 * The start of a lockout or wait. It is logged as its line's only argument, so that a log can take
 * it apart. The form of its text is documented: log tools match it.
 */
public record LockoutNotice(String limit, String scope, boolean enforced, Wait started) {
  /** What every line about a scope's refusals starts with. */
  static String subject(String limit, String scope) {
    return "AUTH_RATE_LIMITED limit=" + limit + " scope=" + scope;
  }

  /** Only a caller's own doing is a "lockout", so that a firewall never bans a victim. */
  public String event() {
    Counter counter = started.counter();
    if (counter.blamesCaller()) {
      return enforced ? "lockout" : "would-lock";
    }
    String what = counter.isAccount() && counter != Counter.CODE ? "account" : counter.word();
    return what + (enforced ? "-wait" : "-would-wait");
  }

  public long seconds() {
    return Refusal.wholeSeconds(started.remainingNanos());
  }

  @Override
  public String toString() {
    return subject(limit, scope)
        + (" event=" + event())
        + (" " + started.subjectField() + "=")
        + started.callerName()
        + (" seconds=" + seconds())
        // Keeps the documented filter from banning an address that a header may have made up.
        + (started.proxy() == null ? "" : " via=" + started.proxy())
        + accountField(started.account());
  }

  /** With no space or "=" in it, a name cannot pass for further fields. */
  static String accountField(@Nullable String account) {
    return account == null ? "" : " account=" + Printable.of(account).replaceAll("[\\s=]", "?");
  }
}
