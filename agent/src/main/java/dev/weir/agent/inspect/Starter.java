package dev.weir.agent.inspect;

import dev.weir.agent.inspect.Suggestions.LoginMethod;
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
          trustedProxies: [], // for example ["10.0.0.5", "10.1.0.0/16"]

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

  private static final String BINDING =
      """
      {
        mode: "shadow",                      // log only; "enforce" refuses
        gateway: { auth: { rateLimit: { exemptLoopback: true } } },
        bindings: [{
          method: "%s",
          limit: "auth",
          address: "$0.getRemoteAddress()",  // the socket's peer, from `this` or the arguments $0, $1...
          // account: "...",                 // the user's name, if there is more than one user
      %s  }],
      }
      """;

  private static final String BOOLEAN_VERDICTS =
      """
      wrong: "result == false",          // a wrong credential; or test `thrown`
      right: "result == true",
      refuse: "return false",            // runs in place of the method in a lockout
      """;

  /** Blanks, which no config may keep: a guess that is never true would pass, and lock no one. */
  private static final String BLANK_VERDICTS =
      """
      // It returns %s. Fill these in from what it does with a wrong credential:
      wrong: "",                         // as in thrown instanceof BadPassword, or result == null
      right: "",                         // as in thrown == null, or result != null
      refuse: "",                        // as in throw new BadPassword(error.message), or return null
      """;

  private Starter() {}

  public static String withPresets(List<PresetFit> fits) {
    StringBuilder presets = new StringBuilder();
    if (fits.size() > 1) {
      presets.append("  // Each guards logins of its own. One that is never used does no harm.\n");
    }
    presets.append("  presets: [\n");
    for (PresetFit fit : fits) {
      // A line break in a file's name must not end the comment.
      String reason = Printable.of(fit.reason());
      presets.append("    \"" + fit.preset() + "\", // " + reason + "\n");
    }
    return FILE.formatted(presets.append("  ],\n"));
  }

  /** A pattern to fill in, for an application that no preset fits. */
  public static String withBinding(LoginMethod method) {
    String type = method.returnType();
    String verdicts =
        type.equals("boolean") || type.equals("java.lang.Boolean")
            ? BOOLEAN_VERDICTS
            : BLANK_VERDICTS.formatted(Printable.of(type));
    return BINDING.formatted(Printable.of(method.name()), verdicts.indent(4));
  }
}
