package dev.weir.agent.inspect;

import dev.weir.config.Printable;
import java.util.List;

/** The text of a first {@code weir.json}. */
public final class Starter {
  private static final String FILE =
      """
      // Rate limits for this application. After an edit, run Weir's check command on this file.
      {
        // "shadow" logs what it would refuse, and REFUSES NOTHING. Change it to "enforce" once the
        // log names your real clients; Weir reloads this file, so that needs no restart.
        mode: "shadow",

      %s
        gateway: {
          // Behind a load balancer or a reverse proxy, list its addresses or CIDR ranges here.
          // Otherwise all its clients count as one, and one guesser locks everyone out.
          // If clients connect directly, say so with an empty list.
          // trustedProxies: ["10.0.0.5", "10.1.0.0/16"],

          // 10 wrong credentials in a minute lock a client out for 5 minutes.
          // Requests from this machine are EXEMPT: to try it here, set exemptLoopback to false.
          auth: {
            rateLimit: { maxAttempts: 10, windowMs: 60000, lockoutMs: 300000, exemptLoopback: true },
          },
        },

        // Clients that are never locked out:
        // allow: ["192.0.2.0/24"],
      }
      """;

  /** A pattern to fill in, for an application that no preset fits. */
  public static final String BINDING =
      """
      {
        mode: "shadow",                      // log only; "enforce" refuses
        gateway: { auth: { rateLimit: { exemptLoopback: true } } },
        bindings: [{
          method: "com.acme.Login#check",
          limit: "auth",
          address: "$0.getRemoteAddress()",  // the socket's peer, from `this` or the arguments $0, $1...
          account: "$1",                     // the name that the client gave
          credential: "$2",                  // its password; without this, slow or spread guesses pass
          wrong: "result == false",          // a wrong credential; or test `thrown`
          right: "result == true",
          refuse: "return false",            // runs in place of the method in a lockout
        }],
      }
      """;

  private Starter() {}

  public static String withPresets(List<PresetFit> fits) {
    StringBuilder presets = new StringBuilder();
    presets.append("  // These may apply. Weir's status command shows which have seen a login.\n");
    presets.append("  presets: [\n");
    for (PresetFit fit : fits) {
      // A line break in a file's name must not end the comment.
      String reason = Printable.of(fit.reason());
      presets.append("    \"" + fit.preset() + "\", // " + reason + "\n");
    }
    return FILE.formatted(presets.append("  ],\n"));
  }
}
