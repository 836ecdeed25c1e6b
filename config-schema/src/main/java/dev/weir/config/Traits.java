package dev.weir.config;

import java.util.List;

/**
 * What sets limits of one kind apart, and no file can change. The built-in limits have those that
 * the OpenClaw gateway documents.
 *
 * @param allowable whether {@code allow} lifts the limit
 * @param browserOrigins whether a browser's {@code Origin} can be the caller
 * @param resistsRotation whether keys that cost a client nothing are kept from buying calls: an
 *     IPv6 address is its /64, and a full table keeps the windows that are spent
 * @param operations the globs for a binding that reads its operation and has no list of its own
 */
public record Traits(
    ErrorTemplate error,
    boolean allowable,
    boolean browserOrigins,
    boolean resistsRotation,
    List<String> operations) {
  /** Of {@code auth} and the user's own lockouts. */
  static final Traits LOCKOUT = new Traits(ErrorTemplate.AUTH, true, true, false, List.of());

  /** Of the user's own budgets and concurrency limits. */
  public static final Traits KEYED = new Traits(ErrorTemplate.CALLS, true, false, true, List.of());

  static final Traits COOLDOWN = strict(ErrorTemplate.COOLDOWN);
  static final Traits HOOKS = strict(ErrorTemplate.HOOKS);
  static final Traits ACP_SESSIONS = strict(ErrorTemplate.ACP_SESSIONS);
  static final Traits CONTROL_PLANE =
      strict(
          ErrorTemplate.CALLS,
          "config.apply",
          "config.patch",
          "plugins.install",
          "plugins.setEnabled",
          "plugins.uninstall",
          "update.run",
          "worktrees.*",
          "gateway.restart.request");

  private static Traits strict(ErrorTemplate error, String... operations) {
    return new Traits(error, false, false, false, List.of(operations));
  }
}
