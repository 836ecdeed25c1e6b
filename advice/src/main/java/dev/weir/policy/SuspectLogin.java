package dev.weir.policy;

import dev.weir.caller.CallerId;
import java.time.Instant;

/**
 * A stranger's right login from an address that has been failing at other accounts. It is logged as
 * its line's only argument, so that a log can take it apart.
 *
 * @param account as the client typed it
 */
public record SuspectLogin(
    String limit, String scope, String account, CallerId caller, Instant time) {
  public static final String EVENT = "suspect-login";

  @Override
  public String toString() {
    return LockoutNotice.subject(limit, scope)
        + (" event=" + EVENT + " caller=" + caller)
        + LockoutNotice.accountField(account);
  }
}
